"""Downloads a SmolLM2 model from Hugging Face, and writes it as a GGUF file."""

import argparse
import json
from pathlib import Path

import gguf
import ml_dtypes
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file


def interleave(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """llama.cpp rotates neighbouring rows, where the original pairs a head's halves."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_model(writer: gguf.GGUFWriter, config_file: Path, weights_file: Path) -> None:
    config = json.loads(config_file.read_bytes())
    heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(kv_heads)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for source, stored in load_file(weights_file).items():
        name = names.get_name(source, try_suffixes=(".weight",))
        if name is None or stored.dtype != ml_dtypes.bfloat16:
            raise SystemExit(f"{source} is not one of a Llama model's bfloat16 tensors")
        weights = stored.astype(np.float32)
        if "q_proj" in source:
            weights = interleave(weights, heads)
        elif "k_proj" in source:
            weights = interleave(weights, kv_heads)
        if weights.ndim == 1:
            writer.add_tensor(name, weights)
        else:
            kind = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)


def add_tokenizer(writer: gguf.GGUFWriter, tokenizer_file: Path, config: Path) -> None:
    tokenizer = json.loads(tokenizer_file.read_bytes())
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.__getitem__)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    control, normal = gguf.TokenType.CONTROL, gguf.TokenType.NORMAL
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([control if t in special else normal for t in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads(config.read_bytes())["chat_template"])


def convert(repository: str, output: Path) -> None:
    def fetch(name: str) -> Path:
        return Path(hf_hub_download(repository, name))

    # An interrupted run must not leave a file that looks finished.
    partial = output.with_suffix(".partial")
    output.parent.mkdir(parents=True, exist_ok=True)
    writer = gguf.GGUFWriter(partial, "llama")
    add_model(writer, fetch("config.json"), fetch("model.safetensors"))
    add_tokenizer(writer, fetch("tokenizer.json"), fetch("tokenizer_config.json"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    convert(arguments.repository, arguments.output)
