"""Run another program's server for the length of a test."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.waiting import wait_until


def installed(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on the PATH.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, port, variables=None, **options):
    """Gives a client, once the server answers on that port."""
    environment = os.environ | (variables or {})
    command = list(map(str, command))
    with (
        subprocess.Popen(command, env=environment, start_new_session=True, **options) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client,
    ):

        def answers():
            assert process.poll() is None, "The server has ended."
            try:
                return client.get("/").is_success
            except httpx.TransportError:
                return False

        try:
            wait_until(answers, seconds=300)
            yield client
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
