"""What the server answers from."""

from synograph.facade import Synograph
from synograph.lookup.reader import Reader
from synograph.workspace import Workspace


class Backend(Synograph):
    """The facade, and what a server needs beyond the promises of the Python API."""

    @property
    def reader(self) -> Reader:
        """Answers many questions in one query."""
        return self._reader

    @property
    def workspace(self) -> Workspace:
        return self._workspace
