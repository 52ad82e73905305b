"""Maven artifacts, pinned by SHA-256 and kept in the user's cache."""

import hashlib
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from synograph.core.errors import DownloadError
from synograph.core.progress import Progress
from synograph.core.settings import Settings

PARALLEL_DOWNLOADS = 8
SILENCE_SECONDS = 30
RETRIES = 5
PASSING_FAULTS = (429, 500, 502, 503, 504)
LONGEST_WAIT_SECONDS = 300  # before one retry, whatever the repository asks for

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

    def matches(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256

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
        download = partial(_Repository(settings.maven_repository).download, folder)
        with (
            progress.task(f"Downloading {title}", len(missing)) as advance,
            ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool,
        ):
            for _ in pool.map(download, missing):
                advance(1)
    return [folder / artifact.file_name for artifact in artifacts]


def _is_intact(artifact: Artifact, folder: Path) -> bool:
    path = folder / artifact.file_name
    return path.exists() and artifact.matches(path.read_bytes())


class _Repository:
    def __init__(self, address: str | None) -> None:
        import requests  # late: most runs download nothing
        from urllib3 import Retry

        retry = Retry(
            total=RETRIES,
            connect=1,  # so that being offline is reported at once
            status_forcelist=PASSING_FAULTS,
            backoff_factor=2,
            retry_after_max=LONGEST_WAIT_SECONDS,
            raise_on_status=False,
        )
        # One session, because a TLS handshake for each jar costs more than the jar.
        self._session = requests.Session()
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
        # The login leaves the address here, so that no library's message can quote it.
        if login := _LOGIN.match(address or ""):
            self._session.auth = unquote(login[2]), unquote(login[3])
        self._address = _LOGIN.sub(r"\1", address or "")

    def download(self, folder: Path, artifact: Artifact) -> None:
        try:
            response = self._session.get(artifact.url(self._address), timeout=SILENCE_SECONDS)
            response.raise_for_status()
            if not artifact.matches(response.content):
                raise ValueError("its SHA256 hash is not the pinned one")
            # A draft of its own, because several processes may fetch one jar at once.
            with TemporaryDirectory(dir=folder) as drafts:
                draft = Path(drafts, artifact.file_name)
                draft.write_bytes(response.content)
                draft.replace(folder / artifact.file_name)
        except (OSError, ValueError) as error:
            raise DownloadError(
                f"Could not download {artifact.coordinate}: {str(error).rstrip('.')}. "
                "Run the command again, or name a mirror with --maven-repository."
            ) from error
