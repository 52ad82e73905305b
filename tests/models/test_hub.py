import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from synograph.core.errors import ModelError
from synograph.core.progress import SILENT
from synograph.mining.options import MiningSettings
from synograph.models.hub import PINS, downloaded_bytes
from synograph.models.load import load_model
from synograph.models.output_cache import OutputCache, model_identity
from synograph.similes.records import SimileSettings

DEFAULT = MiningSettings.model_fields["encoder"].default


@pytest.fixture
def download(tmp_path, monkeypatch):
    """Leaves what a download would, on a machine that is then offline."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)

    def download(name, commit):
        folder = tmp_path / f"models--{name.replace('/', '--')}"
        (folder / "snapshots" / commit).mkdir(parents=True)
        (folder / "snapshots" / commit / "config.json").write_text("{}")
        (folder / "refs").mkdir(exist_ok=True)
        (folder / "refs" / "main").write_text(commit)

    return download


def test_every_default_model_is_pinned():
    fields = MiningSettings.model_fields | SimileSettings.model_fields
    assert {field.default for field in fields.values() if "/" in str(field.default)} == set(PINS)


def test_no_other_copy_stands_in_for_a_pin(download):
    def load(name, revision, local_files_only):
        return hf_hub_download(name, "config.json", revision=revision)

    download(DEFAULT, "a" * 40)
    assert model_identity(DEFAULT) == f"{DEFAULT}@{PINS[DEFAULT]}"
    with pytest.raises(ModelError, match=f"pinned revision {PINS[DEFAULT]}"):
        load_model(DEFAULT, load, SILENT)


def test_outputs_count_for_one_revision(download, tmp_path):
    def output(number):
        cache = OutputCache(tmp_path, "maker/model")
        return cache.rows(["text"], lambda texts: np.array([[number]])).item()

    download("maker/model", "a" * 40)
    assert (output(1), output(2)) == (1, 1)
    download("maker/model", "b" * 40)
    assert output(3) == 3


def test_a_first_download_leaves_the_identity_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    name = "distilbert/distilbert-base-uncased"
    identity = model_identity(name)
    (snapshot,) = tmp_path.glob("*/snapshots/*")
    assert identity == f"{name}@{snapshot.name}" == model_identity(name)


def test_a_download_is_measured_only_while_it_is_unfinished(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert downloaded_bytes("maker/model") is None
    blobs = tmp_path / "models--maker--model" / "blobs"
    blobs.mkdir(parents=True)
    (blobs / "one").write_bytes(b"123")
    assert downloaded_bytes("maker/model") is None
    (blobs / "other.incomplete").write_bytes(b"45")
    assert downloaded_bytes("maker/model") == 5
