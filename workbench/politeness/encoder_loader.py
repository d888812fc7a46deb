"""Loads an encoder for onnxruntime: the live scorer's, or one of the Lab's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

MOST_TOKENS = 256


def load_encoder(network: Path, threads: int = 0, inner_outputs: Sequence[str] = ()) -> tuple[Any, Any]:
    """The tokenizer that lies beside it, and the session. With no `threads`, it uses every core."""
    import tokenizers

    tokenizer = tokenizers.Tokenizer.from_str(network.with_name("tokenizer.json").read_text(encoding="utf-8"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer, load_network(_with_outputs(network, inner_outputs) if inner_outputs else str(network), threads)


def load_network(path_or_content: str | bytes, threads: int) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for older Windows builds, which ignore the variable that our package sets
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # it would burn a core between keys
    return onnxruntime.InferenceSession(path_or_content, options, providers=["CPUExecutionProvider"])


def _with_outputs(network: Path, names: Sequence[str]) -> bytes:
    """The network with these values of its graph as its outputs."""
    import onnx

    model = onnx.load(network)
    del model.graph.output[:]
    model.graph.output.extend(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in names)
    return bytes(model.SerializeToString())
