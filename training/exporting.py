"""Writes a fitted encoder as the small ONNX file and the tokenizer that ship."""

import json
import re
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

from training.network import Network

# Most of the multilingual encoder is its vocabulary. So many of the commonest pieces are kept in each set of letters.
_QUOTAS = {
    r"[\W\d_]+": 1_500,
    r"[a-z]+": 43_000,
    r"[a-zàâäçèéêëîïíñóôöőùúûüűßœáãăđĩũơưìòõýạ-ỹ]+": 11_000,
    r"[а-яё]+": 11_000,
    r"[\u0900-\u097f]+": 4_500,  # Devanagari
    r"[\u0b80-\u0bff]+": 3_000,  # Tamil
    r"[\uac00-\ud7a3\u1100-\u11ff]+": 5_500,  # Hangul
    r"[\u3040-\u30ff\u4e00-\u9fff]+": 16_000,  # kana and Chinese characters
}
_SPECIAL_PIECES = 4


def export(student: Network, folder: Path, work: Path, *, prune: bool = False) -> None:
    """`prune` cuts the vocabulary down to the languages that are offered, and keeps it in four bits."""
    student.eval()
    student.tokenizer.backend_tokenizer.no_padding()
    student.tokenizer.backend_tokenizer.no_truncation()
    tokenizer = json.loads(student.tokenizer.backend_tokenizer.to_str())
    if prune:
        _prune(student, tokenizer)
    exact = work / "exact.onnx"
    _write_exact(student, exact)
    if prune:
        _shrink_vocabulary(exact)
    folder.mkdir(exist_ok=True)
    quantize(exact, folder / "model.onnx")
    text = json.dumps(tokenizer, ensure_ascii=False, separators=(",", ":"))
    (folder / "tokenizer.json").write_text(text, encoding="utf-8")


def quantize(exact: Path, small: Path) -> None:
    quantize_dynamic(
        exact,
        small,
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # seven bits a weight, since processors without VNNI overflow on eight
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )


def _write_exact(student: Network, path: Path) -> None:
    names = ["input_ids", "attention_mask"]
    sample = (torch.tensor([[0, 5, 2], [0, 2, 1]]), torch.tensor([[1, 1, 1], [1, 1, 0]]))
    axes = {name: {0: "texts", 1: "tokens"} for name in names} | {"tone": {0: "texts"}}
    torch.onnx.export(student, sample, path, input_names=names, output_names=["tone"], dynamic_axes=axes, dynamo=False)


def _shrink_vocabulary(path: Path) -> None:
    model = onnx.load(path)
    others = [node.name for node in model.graph.node if "word_embeddings" not in node.name]
    quantizer = MatMulNBitsQuantizer(
        model, is_symmetric=True, nodes_to_exclude=others, op_types_to_quantize=("Gather",)
    )
    quantizer.process()
    onnx.save(quantizer.model.model, path)


def _prune(student: Network, tokenizer: dict[str, Any]) -> None:
    pieces = tokenizer["model"]["vocab"]
    left = dict(_QUOTAS)
    kept = list(range(_SPECIAL_PIECES))
    for index in sorted(range(_SPECIAL_PIECES, len(pieces)), key=lambda each: -pieces[each][1]):
        piece = pieces[index][0].lower()
        letters = next((each for each in left if re.fullmatch(each, piece.removeprefix("▁") or piece)), None)
        if letters and (left[letters] > 0 or (len(piece) == 1 and piece.isalpha())):
            left[letters] -= 1
            kept.append(index)
    tokenizer["model"]["vocab"] = [[pieces[index][0], round(pieces[index][1], 2)] for index in kept]
    tokenizer["added_tokens"] = [each for each in tokenizer["added_tokens"] if each["id"] < _SPECIAL_PIECES]
    embeddings = student.encoder.embeddings
    embeddings.word_embeddings = torch.nn.Embedding.from_pretrained(embeddings.word_embeddings.weight[kept])
