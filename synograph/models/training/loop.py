"""The model in training, and its loop. A run that is resumed ends with the same weights."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, Generic, TypeVar

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from more_itertools import chunked
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer, BatchEncoding

from synograph.core.errors import InputError
from synograph.core.progress import SILENT, Progress
from synograph.models.load import NO_KERNELS, device_named, load_model
from synograph.models.training.plan import Schedule

E = TypeVar("E")

BATCHES_SORTED_TOGETHER = 50
LONGEST_GRADIENT = 1.0


class TrainableModel:
    """Keeps the head that fills masks if the model has one, so that the result can be probed."""

    def __init__(self, name: str, progress: Progress = SILENT, device: str | None = None) -> None:
        self.tokenizer, (network, self.fills_masks) = load_model(name, _load, progress)
        self.network = network.to(device_named(device))

    def encode(self, text: str) -> BatchEncoding:
        # With special tokens split, a "[MASK]" in the corpus is only text.
        encoding: BatchEncoding = self.tokenizer(text, split_special_tokens=True)
        return encoding

    def batch(self, sentences: Sequence[list[int]]) -> BatchEncoding:
        padded: BatchEncoding = self.tokenizer.pad({"input_ids": sentences}, return_tensors="pt")
        return padded.to(self.network.device)

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


def mean_outputs(network: Any, batch: BatchEncoding) -> torch.Tensor:
    """One vector for each text: the mean of its last layer, as a sentence encoder takes it."""
    states: torch.Tensor = network.base_model(**batch).last_hidden_state
    weights: torch.Tensor = batch.attention_mask.unsqueeze(-1)
    return (states * weights).sum(dim=1) / weights.sum(dim=1)


def _load(name: str, **source: Any) -> tuple[Any, tuple[Any, bool]]:
    options = {"dtype": torch.float32, **source, **NO_KERNELS}
    network, report = AutoModelForMaskedLM.from_pretrained(
        name, output_loading_info=True, **options
    )
    if report["missing_keys"]:  # saving an untrained head would pass it off as a trained one
        network = AutoModel.from_pretrained(name, **options)
    tokenizer = AutoTokenizer.from_pretrained(name, **source)
    return tokenizer, (network, not report["missing_keys"])


@dataclass(frozen=True)
class Objective(Generic[E]):
    """What a network is to learn."""

    examples: Sequence[E]
    length: Callable[[E], int]  # in tokens
    loss: Callable[[list[E]], torch.Tensor]
    dropout: bool = True


def train(
    network: torch.nn.Module,
    objective: Objective[E],
    schedule: Schedule,
    checkpoints: Path | None = None,
    progress: Progress = SILENT,
) -> range:
    """Go on from the last checkpoint, if there is one. Returns the steps taken now."""
    set_seed(schedule.seed)
    accelerator = Accelerator(device_placement=False)
    adam = torch.optim.Adam(network.parameters(), schedule.learning_rate, fused=True)
    _, optimizer = accelerator.prepare(network, adam)
    done = _restore(accelerator, checkpoints) if checkpoints else 0
    planned = schedule.steps(len(objective.examples))
    last = max(done, min(planned, schedule.max_steps or planned))
    network.train(objective.dropout)
    losses = []
    with progress.task("Training", last - done) as advance:
        for step, batch in enumerate(islice(_batches(objective, schedule), done, last), done + 1):
            loss = objective.loss(batch)
            if not loss.isfinite():
                raise InputError(f"Training diverged at step {step}. Lower the learning rate.")
            accelerator.backward(loss)
            accelerator.clip_grad_norm_(network.parameters(), LONGEST_GRADIENT)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if step % schedule.checkpoint_steps == 0 or step == last:
                if checkpoints and step < planned:
                    _save(accelerator, checkpoints, step)
                progress.note(f"Step {step:,} of {planned:,}: mean loss {fmean(losses):.3f}")
                losses.clear()
            advance(1)
    network.eval()
    return range(done, last)


def _batches(objective: Objective[E], schedule: Schedule) -> Iterator[list[E]]:
    """Examples of like length go together, since padding costs as much as text."""
    random, size = Random(schedule.seed), schedule.batch_size
    for _ in range(schedule.epochs):
        shuffled = random.sample(objective.examples, len(objective.examples))
        for pool in chunked(shuffled, size * BATCHES_SORTED_TOGETHER):
            batches = list(chunked(sorted(pool, key=objective.length), size))
            yield from random.sample(batches, len(batches))


def saved_steps(checkpoints: Path) -> list[int]:
    return sorted(int(path.name.removeprefix("step-")) for path in checkpoints.glob("step-*"))


def _restore(accelerator: Accelerator, checkpoints: Path) -> int:
    step = max(saved_steps(checkpoints), default=0)
    if step:
        accelerator.load_state(str(checkpoints / f"step-{step}"))
    return step


def _save(accelerator: Accelerator, checkpoints: Path, step: int) -> None:
    """It gets its name once it is whole, and only then do the earlier ones go."""
    draft = checkpoints / "draft"
    accelerator.save_state(str(draft), safe_serialization=False)  # safetensors drops tied weights
    draft.rename(checkpoints / f"step-{step}")
    for earlier in saved_steps(checkpoints)[:-1]:
        shutil.rmtree(checkpoints / f"step-{earlier}")
