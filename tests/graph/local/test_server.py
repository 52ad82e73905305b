import json
import os
import socket
import stat

import psutil
import pytest

from synograph import Synograph, SynographError
from synograph.core.settings import Settings
from synograph.graph.local import server as local_server
from synograph.graph.local.home import Home, Ports, free_ports
from synograph.graph.local.java import cause_of_failure

SMALL = {"heap": "512MiB", "page_cache": "32MiB"}


def test_a_stale_pid_is_not_taken_for_the_server(tmp_path):
    home = Home.of(tmp_path)
    home.create()
    home.password.write_text("secret")
    home.launch.write_text(json.dumps({"pid": os.getpid(), "ports": [1, 2]}))
    assert not Synograph(tmp_path).db.status().running
    assert not Synograph(tmp_path).db.stop()


def test_a_stack_trace_is_cut_down_to_its_innermost_cause():
    trace = (
        "org.neo4j.cli.CommandFailedException: Import failed\n\tat org.neo4j.A.b(A.java:1)\n"
        "Caused by: java.io.IOException: No space left on device\n\tat org.neo4j.C.d(C.java:2)\n"
        "\tSuppressed: java.lang.IllegalStateException: Already closed\n\t... 12 more\n"
    )
    assert cause_of_failure(1, trace) == "No space left on device."


@pytest.mark.parametrize("program", ["admin tool failed", "did not start"])
def test_a_server_that_cannot_start_gives_its_cause(program, tmp_path, monkeypatch):
    if program == "did not start":  # the admin tool only runs before the first start
        (tmp_path / "neo4j" / "data" / "databases" / "system").mkdir(parents=True)
    monkeypatch.setattr(local_server, "render_config", lambda *_: "no.such.setting=1\n")
    with pytest.raises(SynographError, match=rf"{program}: .*no\.such\.setting") as failure:
        Synograph(tmp_path, **SMALL).db.start()
    assert "\n" not in str(failure.value)


def test_the_server_listens_on_loopback_only(server):
    connections = psutil.Process(server.status.pid).net_connections()
    addresses = {each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN}
    assert addresses
    assert addresses <= {"127.0.0.1", "::ffff:127.0.0.1"}


def test_only_the_owner_can_read_the_password(server):
    password = server.store / "neo4j" / "password"
    assert password.read_text() == server.status.password
    assert stat.S_IMODE(password.stat().st_mode) == 0o600


def test_a_taken_port_is_replaced_by_a_free_one_unless_it_was_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        chosen = free_ports(Ports(port, port), Settings())
        with pytest.raises(SynographError, match=f"port {port}.*--browser-port"):
            free_ports(chosen, Settings(browser_port=port))
    assert free_ports(chosen, Settings(bolt_port=chosen.http)).bolt == chosen.http
    assert len({port, *chosen}) == 3
