import base64
import hashlib
import threading
import traceback
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from synograph.core.downloads import Artifact, fetch
from synograph.core.errors import DownloadError
from synograph.core.progress import SILENT
from synograph.core.settings import Settings

CONTENT = b"the real jar"
ARTIFACT = Artifact("org.example:thing:1.0", hashlib.sha256(CONTENT).hexdigest())


class Handler(SimpleHTTPRequestHandler):
    """Sends the server's `refusals` first, one to a request, and keeps the `logins`."""

    def do_GET(self):
        self.server.logins.append(self.headers["Authorization"])
        if not self.server.refusals:
            return super().do_GET()
        status, wait = self.server.refusals.pop(0)
        self.send_response(status)
        if wait:
            self.send_header("Retry-After", wait)
        return self.end_headers()


@pytest.fixture
def http(tmp_path):
    handler = partial(Handler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        http.refusals, http.logins = [], []
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield http
        http.shutdown()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    return waits


@pytest.fixture
def mirror(tmp_path, http):
    jar = tmp_path / ARTIFACT.url("mirror")
    jar.parent.mkdir(parents=True)
    url = f"http://127.0.0.1:{http.server_port}"
    return jar, Settings.read(cache=tmp_path / "cache", maven_repository=url)


def test_a_damaged_file_is_fetched_again_and_an_intact_one_is_not(mirror):
    jar, settings = mirror
    jar.write_bytes(CONTENT)
    (path,) = fetch([ARTIFACT], "a jar", settings, SILENT)
    path.write_bytes(b"cut sho")
    assert fetch([ARTIFACT], "a jar", settings, SILENT)[0].read_bytes() == CONTENT
    jar.unlink()
    assert fetch([ARTIFACT], "a jar", settings, SILENT) == [path]


def test_a_download_that_fails_its_hash_is_not_kept(mirror):
    jar, settings = mirror
    jar.write_bytes(b"something else")
    with pytest.raises(DownloadError, match=r"org\.example:thing:1\.0.*SHA256"):
        fetch([ARTIFACT], "a jar", settings, SILENT)
    assert not list((settings.cache / "jars").iterdir())


def test_a_busy_repository_is_given_the_time_that_it_asks_for(mirror, http, waits):
    jar, settings = mirror
    jar.write_bytes(CONTENT)
    soon = format_datetime(datetime.now(UTC) + timedelta(minutes=3), usegmt=True)
    http.refusals += [(429, "90"), (503, soon), (429, None)]
    assert fetch([ARTIFACT], "a jar", settings, SILENT)[0].read_bytes() == CONTENT
    assert waits == [90, pytest.approx(180, abs=60), 8]


def test_the_wait_for_a_repository_has_an_end(mirror, http, waits):
    http.refusals += [(429, "3600")] * 6
    with pytest.raises(DownloadError, match="429"):
        fetch([ARTIFACT], "a jar", mirror[1], SILENT)
    assert waits == [300] * 5


@pytest.mark.parametrize(
    ("given", "meant"), [("s3cret",) * 2, ("s3cret%40x", "s3cret@x"), ("s3cret/@:#?",) * 2]
)
def test_a_login_is_sent_and_never_printed(tmp_path, http, given, meant):
    url = f"http://someone:{given}@127.0.0.1:{http.server_port}"
    with pytest.raises(DownloadError, match="404") as failure:
        fetch([ARTIFACT], "a jar", Settings.read(cache=tmp_path, maven_repository=url), SILENT)
    printed = "".join(traceback.format_exception(failure.value))
    assert ("s3cret" in printed, "someone" in printed) == (False, False)
    assert set(http.logins) == {f"Basic {base64.b64encode(f'someone:{meant}'.encode()).decode()}"}
