"""Converts a small model of Llama's architecture from the Hugging Face hub to llama.cpp's format."""

import json
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def write_gguf(target, layers):
    """Keeps only the first layers, since the time that a prompt takes grows with their number."""
    folder = Path(snapshot_download(MODEL, allow_patterns=_FILES))
    config, tokenizer, chat = (json.loads((folder / name).read_bytes()) for name in _FILES[:3])
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(layers)
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    kinds = {True: gguf.TokenType.CONTROL, False: gguf.TokenType.NORMAL}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds[token in special] for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for name, bits in _tensors(folder / "model.safetensors"):
        if (known_as := names.get_name(name, try_suffixes=[".weight"])) is None:
            continue
        # NumPy has no bfloat16, which is the upper half of a float32.
        weights = (bits.astype(np.uint32) << 16).view(np.float32)
        if "q_proj" in name or "k_proj" in name:
            # The hub keeps the two halves of each rotary pair apart, and llama.cpp side by side.
            halves = weights.reshape(-1, 2, head_size // 2, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        writer.add_tensor(known_as, weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _tensors(file):
    content = memoryview(np.memmap(file, mode="r"))
    start = 8 + int.from_bytes(content[:8], "little")
    for name, entry in json.loads(bytes(content[8:start])).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16"
            first, last = entry["data_offsets"]
            bits = np.frombuffer(content[start + first : start + last], np.uint16)
            yield name, bits.reshape(entry["shape"])
