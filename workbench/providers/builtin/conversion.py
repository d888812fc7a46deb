"""Turns a built-in model's published safetensors into the 8-bit GGUF file that llama.cpp reads."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench.system.errors import UserError, os_reason

# By the type in a model's config.json: llama.cpp's names for its network and for its way of cutting text into words.
# The Granite that we offer has attention layers only, and so is a Llama with four multipliers.
_FAMILIES = {"llama": ("llama", "smollm"), "granitemoehybrid": ("granite", "dbrx")}


def convert(request: tuple[Path, Path]) -> None:
    import gguf

    source, destination = request
    config = _json(source / "config.json")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    architecture, pre_tokenizer = _FAMILIES[config["model_type"]]
    writer = gguf.GGUFWriter(destination, architecture, use_temp_file=True)
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, source, pre_tokenizer)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    try:
        for name, tensor in _tensors(source / "model.safetensors"):
            if count := heads.get(name.split(".")[-2]):
                # Transformers rotates each head's two halves together; llama.cpp rotates neighbouring rows.
                tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
            kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
            writer.add_tensor(names.get_name(name, (".weight",)), gguf.quants.quantize(tensor, kind), raw_dtype=kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
    except OSError as error:
        raise UserError(f"The model could not be saved: {os_reason(error)}. Free some disk space.") from error


def _json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _describe_network(writer: Any, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    if "logits_scaling" in config:
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _describe_tokenizer(writer: Any, config: dict[str, Any], source: Path, pre_tokenizer: str) -> None:
    import gguf

    tokenizer = _json(source / "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    chat_template = _json(source / "tokenizer_config.json").get("chat_template")
    writer.add_chat_template(chat_template or (source / "chat_template.jinja").read_text(encoding="utf-8"))


def _tensors(path: Path) -> Iterator[tuple[str, Any]]:
    import ml_dtypes  # noqa: F401 - it gives NumPy the bfloat16 in which the weights are stored
    from safetensors import safe_open

    with safe_open(path, "np") as file:
        for name in file.offset_keys():
            tensor = file.get_tensor(name).astype("float32")
            if "shared_mlp.input_linear" in name:  # Granite keeps two of a Llama's matrices as one
                half = len(tensor) // 2
                yield name.replace("shared_mlp.input_linear", "mlp.gate_proj"), tensor[:half]
                yield name.replace("shared_mlp.input_linear", "mlp.up_proj"), tensor[half:]
            else:
                yield name.replace("shared_mlp.output_linear", "mlp.down_proj"), tensor
