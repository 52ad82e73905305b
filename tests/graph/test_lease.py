import threading

from synograph.core.progress import SILENT, Progress
from synograph.graph import lease as leases


def test_a_second_holder_waits_for_the_first_and_says_so(synograph, monkeypatch):
    monkeypatch.setattr("synograph.core.progress.PATIENCE_SECONDS", 0.5)
    database = synograph.workspace.database()
    waiting, holding = threading.Event(), threading.Event()

    class Listener(Progress):
        def note(self, message):
            waiting.set()

    def second():
        with leases.lease(database, Listener()):
            holding.set()

    with leases.lease(database, SILENT):
        thread = threading.Thread(target=second)
        thread.start()
        assert waiting.wait(30)
        assert not holding.is_set()
    thread.join()
    assert holding.is_set()
