"""Start, find and stop the server of a local store."""

import json
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from subprocess import Popen

import psutil
from filelock import FileLock

from synograph.core.errors import StoreError
from synograph.core.progress import Progress, announced_if_slow
from synograph.core.settings import Settings
from synograph.graph.browser.site import ENTRANCE
from synograph.graph.database import Database
from synograph.graph.local.home import (
    ANY_PORTS,
    CUT_GARBLED_LOG,
    HOST,
    USUAL_PORTS,
    Home,
    Ports,
    free_ports,
    render_config,
    write_private,
)
from synograph.graph.local.java import (
    POLL_SECONDS,
    Java,
    cause_of_failure,
    home_argument,
    wait_for_end,
)

USERNAME = "neo4j"
PORT_TAKEN = "already in use"


@dataclass(frozen=True)
class ServerStatus:
    store: str
    pid: int | None  # None when the server is stopped
    uri: str
    browser: str
    username: str
    password: str = field(repr=False)


class LocalServer:
    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings = settings
        self._progress = progress
        self.home = Home.of(settings.store)
        self._lock = FileLock(self.home.lock)

    def status(self) -> ServerStatus:
        if not self.home.exists():
            raise StoreError(
                f"There is no store at {self.home.path.parent}. "
                "Create one with `synograph build FILE`, or name another with --store."
            )
        process = self._process()
        ports = self._latest_launch()[1]
        return ServerStatus(
            store=str(self.home.path.parent),
            pid=process.pid if process else None,
            uri=f"bolt://{HOST}:{ports.bolt}",
            browser=f"http://{HOST}:{ports.http}/{ENTRANCE}",
            username=USERNAME,
            password=self.home.password.read_text(encoding="utf-8").strip(),
        )

    def start(self) -> ServerStatus:
        """Create the store if need be, and return once its server accepts connections."""
        with self.exclusively():
            # A command that was interrupted may have left a server that is still starting.
            if not self._wait_until_started():
                self._launch()
            self._check_ports()
        return self.status()

    def revive(self) -> ServerStatus:
        """Restart a server whose database has halted, and drop the transaction that halted it."""
        self._progress.note("Neo4j's database has halted, as on a full disk. Recovering it.")
        with self.exclusively():
            # An orderly stop writes the failed transaction a second time, which garbles the log.
            if process := self._process():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
                    wait_for_end(process)
            self._launch(CUT_GARBLED_LOG)
        return self.status()

    def connect(self) -> Database:
        with self.exclusively():  # so that only one command revives it
            database = self._database(self.start())
            if database.has_halted() and not self.home.trouble():
                database.close()
                database = self._database(self.revive())
        return database

    def _database(self, status: ServerStatus) -> Database:
        logs = self.home.console_log.parent
        remedy = f"`synograph db start` starts it again; the logs in {logs} may say why."
        auth = (status.username, status.password)
        return Database(status.uri, auth, "neo4j", remedy, self.home.trouble)

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self.home.exists():
            return False
        with self.exclusively():
            if not (process := self._process()):
                return False
            with self._progress.task("Stopping Neo4j"), suppress(psutil.NoSuchProcess):
                process.terminate()
                wait_for_end(process)
        return True

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """Keep other commands from starting, stopping or finding the server. Can be nested."""
        try:
            self.home.create()
            with ExitStack() as stack:
                with announced_if_slow(self._progress, "Waiting for another command on the store."):
                    stack.enter_context(self._lock)
                yield
        except OSError as error:
            raise StoreError(
                f"Cannot use the store at {self.home.path.parent}: {error}.{self.home.trouble()}"
            ) from error

    def _launch(self, more_config: str = "") -> None:
        java = Java(self.home, self._settings, self._progress)
        shutil.rmtree(self.home.staging, ignore_errors=True)  # of an import that was killed
        # Clients reconnect to the ports of the last start. Another server can take a free port
        # in the seconds that Neo4j needs to bind it, hence the second try.
        for preferred in (self._latest_launch()[1], ANY_PORTS):
            ports = free_ports(preferred, self._settings)
            config = render_config(self._settings, ports) + more_config
            self.home.config.write_text(config, encoding="utf-8")
            with self._progress.task("Starting Neo4j"):
                self._set_password(java)
                child = java.spawn_server()
                write_private(self.home.launch, json.dumps({"pid": child.pid, "ports": ports}))
                if self._wait_until_started(child):
                    self._progress.note("Neo4j stays running; `synograph db stop` stops it.")
                    return
            if PORT_TAKEN not in self._console():
                break
        cause = cause_of_failure(child.returncode, self._console()) + self.home.trouble()
        raise StoreError(f"Neo4j did not start: {cause} See {self.home.console_log}.")

    def _check_ports(self) -> None:
        named, ports = (
            (self._settings.bolt_port, self._settings.browser_port),
            self._latest_launch()[1],
        )
        if any(own not in (None, port) for own, port in zip(named, ports, strict=True)):
            raise StoreError(
                f"Neo4j is running already, with Bolt on port {ports.bolt} and Browser on "
                f"{ports.http}. After `synograph db stop` it starts on the ports that you name."
            )

    def _set_password(self, java: Java) -> None:
        """Neo4j reads it when it first starts on a data folder, which an import may replace."""
        if not self.home.exists():
            write_private(self.home.password, secrets.token_hex(12))
        if not (self.home.data / "databases" / "system").exists():
            java.run_admin("dbms", "set-initial-password", self.status().password)

    def _wait_until_started(self, child: Popen[bytes] | None = None) -> bool:
        """There is no time limit, because recovery after a crash takes as long as it takes."""
        # For a moment, a new process has no command line by which `_process` could know it.
        while child.poll() is None if child else self._process():
            last_event = re.findall(r"INFO +(Started|Stopping)\.", self._console())[-1:]
            if last_event == ["Started"]:
                return True
            time.sleep(POLL_SECONDS)
        return False

    def _latest_launch(self) -> tuple[int | None, Ports]:
        try:
            launch = json.loads(self.home.launch.read_text(encoding="utf-8"))
        except (FileNotFoundError, ValueError):
            return None, USUAL_PORTS
        return launch["pid"], Ports(*launch["ports"])

    def _process(self) -> psutil.Process | None:
        """The server, unless it has died. Its pid may since have gone to another program."""
        if pid := self._latest_launch()[0]:
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if home_argument(self.home) in process.cmdline():
                    return process
        return None

    def _console(self) -> str:
        return self.home.console_log.read_text(encoding="utf-8", errors="replace")
