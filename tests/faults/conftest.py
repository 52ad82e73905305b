"""The fault tests share a store of their own, on a small volume where one can be made."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from synograph import Synograph
from tests.conftest import connected
from tests.facts import contents, write_facts

SMALL = {"heap": "512MiB", "page_cache": "32MiB"}
BEFORE = {
    "colour": {"Red": 60, "red": 12, "Blue": 40, "Teal": 12},
    "side": {"Left": 50, "Right": 40, "right": 3},
}
AFTER = {
    "colour": {"Red": 60, "RED": 15, "Blue": 40, "Green": 14},
    "side": {"Left": 50, "LEFT": 11, "Right": 40},
}


class Site:
    """A store, two states of a graph, and what undisturbed builds make of them."""

    def __init__(self, volume, files):
        self.volume, self.store = volume, volume / "store"
        self.before = write_facts(files / "before.nt", **BEFORE)
        self.after = write_facts(files / "after.nt", **AFTER)
        self.update = ("build", self.after, "--replace", "--fast")

    def open(self):
        return Synograph(self.store, **SMALL)

    def start(self, *arguments, kill=("nobody", "", 0)):
        variables = {f"SYNOGRAPH_{name.upper()}": value for name, value in SMALL.items()}
        return subprocess.Popen(
            [sys.executable, "-m", "tests.faults.victim", *map(str, (*kill, *arguments))],
            env=os.environ | variables | {"SYNOGRAPH_STORE": str(self.store)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *arguments, status=0, **options):
        return finish(self.start(*arguments, **options), status)

    def contents(self):
        with connected(self.open()) as server:
            return contents(server)

    def synsets(self):
        with self.open() as synograph:
            return {name: list(synograph.synsets(name)) for name in BEFORE}

    def reset(self):
        with self.open() as synograph:
            synograph.db.start()
            with connected(synograph) as server:
                server.empty()
            synograph.build(self.before, fast=True)

    @contextmanager
    def full_disk(self, room=0):
        if not self.volume.is_mount():
            pytest.skip("only root can mount a small volume")
        ballast = self.volume / "ballast"
        try:
            with suppress(OSError), ballast.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(1 << 20))
            os.truncate(ballast, ballast.stat().st_size - room)
            yield
        finally:
            ballast.unlink()


def finish(command, status=0):
    """The output of a command that has ended with this status."""
    try:
        output = command.communicate(timeout=600)[0]
    finally:
        command.kill()
    assert command.returncode == status, output
    assert "Traceback" not in output
    return output


@pytest.fixture(scope="session")
def volume(tmp_path_factory):
    folder = tmp_path_factory.mktemp("volume")
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder], check=False)
    yield folder
    if folder.is_mount():
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(scope="session")
def known(volume, tmp_path_factory):
    """The site, with the outcomes of undisturbed builds."""
    site = Site(volume, tmp_path_factory.mktemp("files"))
    try:
        site.reset()
        site.first_contents, site.first_synsets = site.contents(), site.synsets()
        site.run(*site.update)
        site.updated_contents, site.updated_synsets = site.contents(), site.synsets()
        yield site
    finally:
        site.open().db.stop()


@pytest.fixture
def site(known):
    """The store holds the first build."""
    known.reset()
    return known
