"""Turns a BERT encoder's published safetensors into an ONNX graph, since its makers publish none without a head."""

import math
import shutil
from pathlib import Path
from typing import Any

from workbench.system.errors import UserError, os_reason


def convert(request: tuple[Path, Path], heads: int, layers: int) -> None:
    """The graph takes one text's token ids, and gives each token's embedding after that many layers."""
    import numpy as np
    from onnx import TensorProto, helper, numpy_helper

    source, destination = request
    weights = _weights(source / "model.safetensors")
    nodes = list[Any]()
    constants = list[Any]()
    width = weights["embeddings.word_embeddings.weight"].shape[1]

    def node(kind: str, *inputs: Any, **attributes: Any) -> str:
        names = []
        for given in inputs:
            if not isinstance(given, str):
                constants.append(numpy_helper.from_array(np.asarray(given), f"c{len(constants)}"))
            names.append(given if isinstance(given, str) else constants[-1].name)
        name = f"n{len(nodes)}"
        nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def dense(x: str, name: str) -> str:
        return node("Add", node("MatMul", x, weights[f"{name}.weight"].T), weights[f"{name}.bias"])

    def normed(x: str, name: str) -> str:
        norm = f"{name}.LayerNorm"
        return node("LayerNormalization", x, weights[f"{norm}.weight"], weights[f"{norm}.bias"], epsilon=1e-12)

    def by_head(x: str, name: str, order: list[int]) -> str:
        return node(
            "Transpose", node("Reshape", dense(x, name), np.array([-1, heads, width // heads], np.int64)), perm=order
        )

    places = weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
    words = node("Gather", weights["embeddings.word_embeddings.weight"], "ids")
    x = normed(node("Add", words, node("Slice", places, np.array([0], np.int64), node("Shape", "ids"))), "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        query, value = (by_head(x, f"{layer}.attention.self.{part}", [1, 0, 2]) for part in ("query", "value"))
        likeness = node("MatMul", query, by_head(x, f"{layer}.attention.self.key", [1, 2, 0]))
        attention = node("Softmax", node("Mul", likeness, np.float32(1 / math.sqrt(width // heads))))
        by_token = node("Transpose", node("MatMul", attention, value), perm=[1, 0, 2])
        mixed = node("Reshape", by_token, np.array([-1, width], np.int64))
        x = normed(node("Add", x, dense(mixed, f"{layer}.attention.output.dense")), f"{layer}.attention.output")
        hidden = node("Gelu", dense(x, f"{layer}.intermediate.dense"))
        x = normed(node("Add", x, dense(hidden, f"{layer}.output.dense")), f"{layer}.output")
    ids = helper.make_tensor_value_info("ids", TensorProto.INT64, ["tokens"])
    graph = helper.make_graph(
        nodes, "encoder", [ids], [helper.make_tensor_value_info(x, TensorProto.FLOAT, ["tokens", width])], constants
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    try:
        shutil.copyfile(source / "tokenizer.json", source.with_name("tokenizer.json"))  # to lie beside the graph
        destination.write_bytes(model.SerializeToString())
    except OSError as error:
        raise UserError(f"The encoder could not be saved: {os_reason(error)}. Free some disk space.") from error


def _weights(path: Path) -> dict[str, Any]:
    from safetensors.numpy import load_file

    return {
        name.removeprefix("bert.").replace("gamma", "weight").replace("beta", "bias"): tensor
        for name, tensor in load_file(path).items()
    }
