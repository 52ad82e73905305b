"""Maven artifacts, pinned by SHA-256 and kept in the user's cache."""

import hashlib
import logging
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from synograph.core.errors import DownloadError
from synograph.core.progress import Progress
from synograph.core.settings import Settings

if TYPE_CHECKING:
    from requests import Response

PARALLEL_DOWNLOADS = 8
SILENCE_SECONDS = 30
BUSY = (429, 503)
BUSY_TRIES = 6
LONGEST_WAIT_SECONDS = 600
CHUNK_BYTES = 1 << 16

# Up to the last @, because a password may have been given with its own @ or / unescaped.
_LOGIN = re.compile(r"^(\w+://)?([^:]*):?(.*)@", re.DOTALL)


@dataclass(frozen=True)
class Artifact:
    coordinate: str  # group:name:version, then perhaps :classifier
    sha256: str

    @property
    def group(self) -> str:
        return self.coordinate.partition(":")[0]

    @property
    def file_name(self) -> str:
        """Starts with the group, because jars of different groups share names."""
        return self.coordinate.replace(":", "-") + ".jar"

    def url(self, repository: str | None) -> str:
        """In that Maven repository, or else in Maven Central."""
        # Imported late: most runs download nothing.
        from packageurl import PackageURL
        from packageurl.contrib.purl2url import get_download_url

        group, name, version, *classifier = self.coordinate.split(":")
        given = {
            "classifier": "".join(classifier),
            "repository_url": (repository or "").rstrip("/"),
        }
        package = PackageURL("maven", group, name, version, given).to_string()
        return str(get_download_url(package))  # type: ignore[no-untyped-call]


def fetch(
    artifacts: Sequence[Artifact], title: str, settings: Settings, progress: Progress
) -> list[Path]:
    """Return each artifact's file, after downloading those that are missing or damaged."""
    folder = settings.cache / "jars"
    missing = [artifact for artifact in artifacts if not _is_intact(artifact, folder)]
    if missing:
        folder.mkdir(parents=True, exist_ok=True)
        download = partial(_Repository(settings.maven_repository, progress).download, folder)
        with (
            progress.task(f"Downloading {title}", len(missing)) as advance,
            ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool,
        ):
            for _ in pool.map(download, missing):
                advance(1)
    return [folder / artifact.file_name for artifact in artifacts]


def _is_intact(artifact: Artifact, folder: Path) -> bool:
    path = folder / artifact.file_name
    return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == artifact.sha256


class _Repository:
    def __init__(self, address: str | None, progress: Progress) -> None:
        import requests  # late: most runs download nothing

        # One session, because a TLS handshake for each jar costs more than the jar.
        self._session = requests.Session()
        # The login leaves the address here, so that no library's message can quote it.
        login = _LOGIN.match(address or "")
        self._address = _LOGIN.sub(r"\1", address or "")
        self._auth = login and (unquote(login[2]), unquote(login[3]))
        self._note_once = cache(progress.note)

    def download(self, folder: Path, artifact: Artifact) -> None:
        import pooch

        pooch.get_logger().setLevel(logging.WARNING)
        source = pooch.Pooch(
            folder,
            base_url="",
            registry={artifact.file_name: artifact.sha256},
            urls={artifact.file_name: artifact.url(self._address)},
            retry_if_failed=2,
        )
        try:
            source.fetch(artifact.file_name, downloader=self._copy)
        except (OSError, ValueError, DownloadError) as error:
            raise DownloadError(
                f"Could not download {artifact.coordinate}: {str(error).rstrip('.')}. "
                "Run the command again, or name a mirror with --maven-repository."
            ) from error

    def _copy(self, url: str, target: Any, *_: object, **__: object) -> None:
        with self._patient_get(url) as response, Path(target).open("wb") as file:
            response.raise_for_status()
            file.writelines(response.iter_content(CHUNK_BYTES))

    def _patient_get(self, url: str) -> "Response":
        from urllib3 import Retry
        from urllib3.exceptions import InvalidHeader

        for tries in range(1, BUSY_TRIES + 1):
            response = self._session.get(url, auth=self._auth, stream=True, timeout=SILENCE_SECONDS)
            if response.status_code not in BUSY:
                return response
            response.close()
            try:
                seconds = Retry().parse_retry_after(response.headers.get("Retry-After", ""))
            except InvalidHeader:
                seconds = 2**tries
            if seconds > LONGEST_WAIT_SECONDS:
                raise DownloadError(f"the repository asks to wait {seconds / 60:.0f} minutes")
            if tries < BUSY_TRIES:
                self._note_once("The repository is busy or limits its rate. Waiting for it.")
                time.sleep(seconds)
        raise DownloadError(f"the repository still answers {response.status_code}")
