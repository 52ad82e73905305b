"""Run the application on uvicorn."""

import math
import os
import socket
from collections.abc import Mapping
from tempfile import TemporaryDirectory

import uvicorn

from synograph.api.limits import MAX_HEAD_BYTES, ApiSettings
from synograph.api.metrics import SHARED_FOLDER
from synograph.core.errors import InputError

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "loggers": {
        name: {"handlers": ["stderr"], "level": "WARNING", "propagate": False}
        for name in ("synograph", "uvicorn")
    },
}


def listen(host: str, port: int) -> socket.socket:
    """Take the address first, so that a taken port fails at once and port 0 can be reported."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another with --port."
        ) from None
    # Connections inherit this. Without it every answer waits 40 ms for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(listener: socket.socket, given: Mapping[str, object], workers: int = 1) -> None:
    """Serve with the settings that flags have given. A signal ends it once all are answered."""
    # uvicorn's workers make the application with no arguments, so it reads the variables.
    os.environ.update({f"SYNOGRAPH_{name.upper()}": str(value) for name, value in given.items()})
    with TemporaryDirectory(prefix="synograph-metrics-") as folder:
        if workers > 1:
            os.environ[SHARED_FOLDER] = folder
        uvicorn.run(
            "synograph.api.app:create_app",
            factory=True,
            fd=listener.fileno(),
            workers=workers,
            log_config=LOGGING,
            access_log=False,
            server_header=False,
            ws="none",
            http="h11",  # httptools is a little faster, but reads headers of any size
            h11_max_incomplete_event_size=MAX_HEAD_BYTES,
            timeout_graceful_shutdown=math.ceil(ApiSettings.read().timeout) + 1,
            # Importing torch on a busy machine can keep a worker from answering its supervisor.
            timeout_worker_healthcheck=60,
        )
