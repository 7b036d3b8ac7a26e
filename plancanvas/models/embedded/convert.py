"""Converts a SmolLM2 or SmolLM3 checkpoint from safetensors to a GGUF file, with NumPy alone."""

import contextlib
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from plancanvas.errors import ModelError
from plancanvas.models.hub import Progress

DESCRIPTIONS = ("config.json", "tokenizer.json", "tokenizer_config.json")
TEMPLATE = "chat_template.jinja"

_ROWS_AT_ONCE = 2048  # Keeps the float32 working copy small.
_TRAINED = "Made by plancanvas train"
_NARROW = 1024
_STORED_AS = {"BF16": np.uint16, "F16": np.float16, "F32": np.float32}
# llama.cpp's name for the pre-tokenizer, by the model's type and the steps of its own.
_PRE_TOKENIZERS: dict[tuple[str, ...], str] = {
    ("llama", "Digits", "ByteLevel"): "smollm",
    ("smollm3", "Split", "ByteLevel"): "llama-bpe",
}


def require_convertible(folder: Path, repository: str, advice: str) -> None:
    """Refuses, before the weights are fetched, a model whose layout or tokenizer is not a SmolLM's."""
    if _layout(folder) not in _PRE_TOKENIZERS:
        raise ModelError(f"{repository} is no SmolLM, and only those can be converted to GGUF. {advice}")


def whole(folder: Path, target: Path, progress: Progress) -> None:
    """Converts a checkpoint that is all on disk. A small model gets 8 bits, as 4 would blur what it has learnt."""
    shards = sorted(folder.glob("model*.safetensors"))
    parts = [target.with_suffix(f".{number}") for number in range(len(shards))]
    for shard, part in zip(shards, parts, strict=True):
        quantize(shard, part, progress, fine=_json(folder / "config.json")["hidden_size"] <= _NARROW)
    assemble(folder, parts, target, _TRAINED)
    for part in parts:
        part.unlink()


def is_trained(file: Path) -> bool:
    """Whether `whole` wrote it."""
    with contextlib.suppress(OSError), file.open("rb") as opened:
        return _TRAINED.encode() in opened.read(256)
    return False


def quantize(shard: Path, target: Path, progress: Progress, *, fine: bool = False) -> None:
    """Writes one shard's tensors in their final form, so that the shard can go before the next is fetched."""
    config = _json(shard.parent / "config.json")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    writer = gguf.GGUFWriter(target.with_suffix(".part"), config["model_type"], use_temp_file=True)
    for name, weights, done in _tensors(shard):
        progress("Preparing the model", done)
        stored_name = names.get_name(name, try_suffixes=(".weight",))
        if stored_name is None:
            raise ModelError(f"Cannot convert the model: {name} is not a layer of a SmolLM.")
        if weights.ndim == 1:
            writer.add_tensor(stored_name, _floats(weights))
            continue
        if name.endswith("q_proj.weight"):
            weights = _interleave(weights, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            weights = _interleave(weights, config["num_key_value_heads"])
        # The token table is also the output layer, where 4 bits cost too much accuracy.
        precise = fine or stored_name.startswith(("token_embd", "output"))
        kind = gguf.GGMLQuantizationType.Q8_0 if precise else gguf.GGMLQuantizationType.Q4_0
        blocks = [
            gguf.quantize(_floats(weights[row : row + _ROWS_AT_ONCE]), kind)
            for row in range(0, len(weights), _ROWS_AT_ONCE)
        ]
        writer.add_tensor(stored_name, np.concatenate(blocks), raw_dtype=kind)
    _finish(writer, target)


def assemble(folder: Path, parts: Sequence[Path], target: Path, description: str = "") -> None:
    """Joins the quantized shards with the description and tokenizer in the folder."""
    config = _json(folder / "config.json")
    writer = gguf.GGUFWriter(target.with_suffix(".part"), config["model_type"])
    if description:
        writer.add_description(description)
    _describe(writer, config)
    _add_tokenizer(writer, folder, config)
    for part in parts:
        for tensor in gguf.GGUFReader(part).tensors:
            writer.add_tensor(tensor.name, tensor.data, raw_dtype=tensor.tensor_type)
    _finish(writer, target)


def _finish(writer: gguf.GGUFWriter, target: Path) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    target.with_suffix(".part").replace(target)


def _layout(folder: Path) -> tuple[str, ...]:
    splitters = (_json(folder / "tokenizer.json").get("pre_tokenizer") or {}).get("pretokenizers", [])
    return (_json(folder / "config.json").get("model_type"), *(part["type"] for part in splitters))


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _tensors(path: Path) -> Iterator[tuple[str, NDArray[Any], float]]:
    """Each tensor's name and weights, and the share of the file before it. Only one is in memory at a time."""
    with path.open("rb") as file:
        entries = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        entries.pop("__metadata__", None)
        start = file.tell()
        for done, (name, entry) in enumerate(entries.items()):
            first, last = entry["data_offsets"]
            file.seek(start + first)
            weights = np.frombuffer(file.read(last - first), _STORED_AS[entry["dtype"]]).reshape(entry["shape"])
            yield name, weights, done / len(entries)


def _floats(weights: NDArray[Any]) -> NDArray[np.float32]:
    if weights.dtype == np.uint16:  # bfloat16 is the upper half of a float32.
        return (np.asarray(weights, dtype=np.uint32) << 16).view(np.float32)
    return np.array(weights, dtype=np.float32)


def _interleave(weights: NDArray[Any], heads: int) -> NDArray[Any]:
    """llama.cpp rotates neighbouring pairs of a head's rows, where Transformers rotates its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = _json(folder / "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    kinds = {
        token["content"]: gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
        for token in tokenizer["added_tokens"]
    }
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_PRE_TOKENIZERS[_layout(folder)])
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if (folder / TEMPLATE).exists():
        template = (folder / TEMPLATE).read_text(encoding="utf-8")
    else:
        template = _json(folder / "tokenizer_config.json")["chat_template"]
    writer.add_chat_template(re.sub(r"\{% (end)?generation %\}", "", template))  # Only Transformers knows these tags.
