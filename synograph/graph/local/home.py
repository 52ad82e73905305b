"""The files of a local store, with its server's ports and neo4j.conf."""

import os
import shutil
import socket
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from synograph.core.errors import StoreError
from synograph.core.settings import Settings
from synograph.graph.browser.site import ENTRANCE

NEARLY_FULL = 20_000_000  # free bytes; a write that failed may have left some

HOST = "127.0.0.1"
# Recovery then sets aside an end of the log that it cannot read, and does not give up.
CUT_GARBLED_LOG = "internal.dbms.tx_log.fail_on_corrupted_log_files=false\n"


@dataclass(frozen=True)
class Home:
    """Neo4j's home folder. It lies inside the store, so that the store may be any folder."""

    path: Path

    @classmethod
    def of(cls, store: Path) -> "Home":
        return cls(store.resolve() / "neo4j")

    @property
    def config(self) -> Path:
        return self.path / "conf" / "neo4j.conf"

    @property
    def plugins(self) -> Path:
        return self.path / "plugins"

    @property
    def data(self) -> Path:
        return self.path / "data"

    @property
    def staging(self) -> Path:
        """Where the importer builds what is to become `data`."""
        return self.path / "staging"

    @property
    def console_log(self) -> Path:
        return self.path / "logs" / "console.log"

    @property
    def password(self) -> Path:
        return self.path / "password"

    @property
    def launch(self) -> Path:
        """The pid and ports of the latest start."""
        return self.path / "launch.json"

    @property
    def lock(self) -> Path:
        return self.path / "launch.lock"

    def exists(self) -> bool:
        return self.password.exists()

    def trouble(self, output: str = "") -> str:
        """A sentence to add to a failure. These two leave Neo4j no way to explain itself."""
        if self.path.exists() and shutil.disk_usage(self.path).free <= NEARLY_FULL:
            return " The store's disk is full: make room, and run the command again."
        if self.console_log.exists():
            output += self.console_log.read_text(encoding="utf-8", errors="replace")
        if "OutOfMemoryError" in output:
            return " It ran out of memory: run the command again with more --heap, as in 4g."
        return ""

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in (self.config.parent, self.plugins, self.console_log.parent):
            folder.mkdir(exist_ok=True)
        if not self.exists():  # a store on a full disk can still be read and stopped
            (self.path / ".gitignore").write_text("*\n")


def write_private(path: Path, text: str) -> None:
    """Replace the file in one step with one that only its owner can read."""
    draft = path.with_suffix(".draft")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(descriptor)
    draft.replace(path)


class Ports(NamedTuple):
    bolt: int
    http: int


USUAL_PORTS = Ports(7687, 7474)
ANY_PORTS = Ports(0, 0)


def free_ports(preferred: Ports, settings: Settings) -> Ports:
    """Each port that the settings name, or else the preferred one, or else any that is free."""
    named = {"bolt": settings.bolt_port, "browser": settings.browser_port}
    with ExitStack() as held:
        found = {}
        # The named ones first, so that the other cannot take one of them.
        for name, usual in sorted(
            zip(named, preferred, strict=True), key=lambda p: not named[p[0]]
        ):
            try:
                listener = socket.create_server((HOST, named[name] or usual))
            except OSError as error:
                if named[name]:
                    raise StoreError(
                        f"Neo4j cannot listen on port {named[name]}: "
                        f"{os.strerror(error.errno or 0)}. Give another --{name}-port."
                    ) from None
                listener = socket.create_server((HOST, 0))
            found[name] = held.enter_context(listener).getsockname()[1]
        return Ports(found["bolt"], found["browser"])


def render_config(settings: Settings, ports: Ports) -> str:
    # Browser asks for analytics scripts and news, which Neo4j's own policy lets through.
    content_policy = (
        "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; font-src 'self' data:; worker-src 'self' blob:; "
        f"connect-src 'self' ws://{HOST}:* ws://localhost:* http://{HOST}:* http://localhost:*; "
        "object-src 'none'; frame-ancestors 'none'"
    )
    config = {
        "server.default_listen_address": HOST,
        "server.default_advertised_address": HOST,
        "server.bolt.listen_address": f":{ports.bolt}",
        "server.bolt.advertised_address": f":{ports.bolt}",
        "server.http.listen_address": f":{ports.http}",
        "server.http.advertised_address": f":{ports.http}",
        "server.memory.pagecache.size": int(settings.page_cache),
        "dbms.security.procedures.unrestricted": "gds.*",
        "dbms.security.procedures.allowlist": "gds.*",
        "dbms.security.http_static_content_security_policy_header": content_policy,
        "browser.remote_content_hostname_whitelist": f"{HOST},localhost",
        "browser.post_connect_cmd": f"play http://{HOST}:{ports.http}/{ENTRANCE}guide.html",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.bolt.telemetry.enabled": "false",
        "db.tx_log.preallocate": "false",
        # Nothing here replays old transactions, and they would double the store's size.
        "db.tx_log.rotation.retention_policy": "keep_none",
        # Without this a stop takes 15 seconds, not 3.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": 0,
    }
    lines = (f"{key}={value}\n" for key, value in config.items())
    return "# Synograph writes this file anew at every start.\n" + "".join(lines)
