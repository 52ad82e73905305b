"""Load a Hugging Face model by name or folder."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from synograph.core.errors import ModelError
from synograph.core.progress import Progress
from synograph.models.hub import PINS, revision

T = TypeVar("T")

# On a GPU, transformers would otherwise download code from the hub and run it.
NO_KERNELS: dict[str, Any] = {"use_kernels": False}


def load_model(name: str, load: Callable[..., tuple[Any, T]], progress: Progress) -> tuple[Any, T]:
    """Call `load(name, revision=..., local_files_only=...)`, which gives a tokeniser and a model.

    A copy on disk is used without asking the hub, so that results do not change with the hub's
    contents and a machine that is offline does not wait for it.
    """
    from transformers.utils import logging

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    source = str(Path(name).expanduser()) if name.startswith("~") else name
    commit = revision(source)

    def checked(*, local_files_only: bool) -> tuple[Any, T]:
        tokenizer, model = load(source, revision=commit, local_files_only=local_files_only)
        # Without its files, as after a broken download, a tokeniser loads and knows no word.
        if len(tokenizer) <= 2 * len(tokenizer.all_special_tokens):
            raise OSError("its tokeniser's files are missing.")
        return tokenizer, model

    try:
        try:
            with progress.task(f"Loading {name}"):
                return checked(local_files_only=True)
        except (OSError, ValueError, TypeError, AttributeError):
            with progress.task(f"Downloading {name}"):
                return checked(local_files_only=False)
    # The hub, the tokenisers and torch each raise their own kinds.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        if name in PINS:
            raise ModelError(
                f"Could not load the model {name} at its pinned revision {commit}: {cause} "
                "To use another revision, give the folder that holds it in place of the name."
            ) from error
        raise ModelError(f"Could not load the model {name}: {cause}") from error


def device_named(name: str | None) -> Any:
    """By default a GPU, if there is one."""
    import torch

    try:
        found = name or torch.accelerator.current_accelerator(check_available=True) or "cpu"
        return torch.zeros(1, device=found).device
    except (RuntimeError, AssertionError, ImportError) as error:  # each backend has its own
        cause = str(error).partition("\n")[0]
        raise ModelError(f"Cannot use the device {name}: {cause}") from None
