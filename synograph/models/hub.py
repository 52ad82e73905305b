"""Models of the Hugging Face hub: which revision is loaded, and how far its download has come."""

from contextlib import suppress
from pathlib import Path

# The commits of the default models, on which the scorer and the patterns were fitted.
PINS = {
    "answerdotai/ModernBERT-large": "45bb4654a4d5aaff24dd11d4781fa46d39bf8c13",
    "google-bert/bert-base-chinese": "8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}
LATEST = "main"


def revision(name: str) -> str | None:
    """The commit to load: None for a folder, or if neither the disk nor the hub has the model.

    A default model is never loaded at another commit than its pin.
    """
    if Path(name).expanduser().is_dir():
        return None
    if commit := PINS.get(name) or _on_disk(name) or _from_hub(name):
        return commit
    # sentence-transformers knows its own models without their owner.
    return None if "/" in name else revision(f"sentence-transformers/{name}")


def downloaded_bytes(name: str) -> int | None:
    """None unless a file of that model is coming down, or its download was cut short."""
    sizes = {}
    for file in (_folder(name) / "blobs").glob("*"):
        with suppress(FileNotFoundError):  # it has just been finished, and renamed
            sizes[file] = file.stat().st_size
    return sum(sizes.values()) if any(file.suffix == ".incomplete" for file in sizes) else None


def _on_disk(name: str) -> str | None:
    reference = _folder(name) / "refs" / LATEST
    commit = reference.read_text().strip() if reference.is_file() else LATEST
    return commit if (_folder(name) / "snapshots" / commit).is_dir() else None


def _from_hub(name: str) -> str | None:
    """Downloads one small file, so that the disk has the answer from then on."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    with suppress(Exception):  # of many kinds; loading the model meets it again, and reports it
        hf_hub_download(name, "config.json", revision=LATEST)
    return _on_disk(name)


def _folder(name: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
