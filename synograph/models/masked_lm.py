"""Any Hugging Face masked language model, asked only about its masks."""

import threading
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer, BatchEncoding

from synograph.core.errors import ModelError
from synograph.core.progress import SILENT, Progress
from synograph.models.batches import in_batches
from synograph.models.cloze import Cloze, Floats
from synograph.models.load import NO_KERNELS, device_named, load_model

BATCH_SIZE = 64
_STAND_IN = "x"  # holds the masks' place while a sentence is tokenised


class MaskedLanguageModel:
    """Safe to share between threads."""

    def __init__(self, name: str, progress: Progress = SILENT, device: str | None = None) -> None:
        self._tokenizer, network = load_model(name, _load, progress)
        if self._tokenizer.mask_token_id is None:
            raise ModelError(f"The model {name} has no mask token.")
        self._device = device_named(device)
        self._network = network.to(self._device).eval()
        self._running = threading.Lock()

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        unknown = self._tokenizer.unk_token_id
        return [[] if unknown in ids else ids for ids in self._spell(words)]

    @torch.inference_mode()
    def embed(self, words: Sequence[str]) -> Floats:
        """The mean of each word's input embeddings."""
        spellings = self._spell(words)
        ids = torch.tensor(list(chain(*spellings)), dtype=torch.long, device=self._device)
        starts = torch.tensor([0, *accumulate(map(len, spellings[:-1]))], device=self._device)
        table = self._network.get_input_embeddings().weight
        return torch.nn.functional.embedding_bag(ids, table, starts, mode="mean").cpu().numpy()

    def fill(self, clozes: Sequence[Cloze]) -> list[Floats]:
        sentences = [self._encode(cloze) for cloze in clozes]
        encoded = list(zip(clozes, sentences, strict=True))
        return in_batches(encoded, sentences, BATCH_SIZE, self._fill_batch)

    def _fill_batch(self, batch: list[tuple[Cloze, list[int]]]) -> list[Floats]:
        scores = self._score_masks([sentence for _, sentence in batch])
        return [each.numpy() for each in torch.split(scores, [cloze.masks for cloze, _ in batch])]

    @torch.inference_mode()
    def _score_masks(self, sentences: list[list[int]]) -> torch.Tensor:
        inputs = self._tokenizer.pad({"input_ids": sentences}, return_tensors="pt").to(self._device)
        masks = inputs.input_ids == self._tokenizer.mask_token_id
        with self._running:
            logits = logits_at(self._network, inputs, masks)
        return logits.log_softmax(dim=-1).cpu()

    def _encode(self, cloze: Cloze) -> list[int]:
        text = cloze.before + _STAND_IN + cloze.after
        encoding = self._tokenizer(text)
        ids, at = encoding.input_ids, encoding.char_to_token(len(cloze.before))
        return [*ids[:at], *[self._tokenizer.mask_token_id] * cloze.masks, *ids[at + 1 :]]

    def _spell(self, words: Sequence[str]) -> list[list[int]]:
        # Byte-level tokenisers make the space before a word part of it.
        spaced = [f" {word}" for word in words]
        spellings: list[list[int]] = self._tokenizer(spaced, add_special_tokens=False).input_ids
        return spellings


def logits_at(network: Any, inputs: BatchEncoding, positions: torch.Tensor) -> torch.Tensor:
    """Run the head, which scores the whole vocabulary, on these positions alone."""

    def keep(module: object, arguments: object, output: Any) -> Any:
        output.last_hidden_state = output.last_hidden_state[positions].unsqueeze(0)
        return output

    with network.base_model.register_forward_hook(keep):
        logits: torch.Tensor = network(**inputs).logits[0]
    return logits


def _load(name: str, **source: Any) -> tuple[Any, Any]:
    network, report = AutoModelForMaskedLM.from_pretrained(
        name,
        dtype=torch.float32,
        output_loading_info=True,
        **source,
        **NO_KERNELS,
    )
    if report["missing_keys"]:
        raise RuntimeError("it was not trained as a masked language model.")
    # With special tokens split, a "[MASK]" that a user types is only text.
    tokenizer = AutoTokenizer.from_pretrained(name, split_special_tokens=True, **source)
    return tokenizer, network
