"""The user's synonym files, each recognised by its content."""

from synograph.ingest.lexicons.reader import checked_lexicons, current_lexicon, read_lexicon

__all__ = ["checked_lexicons", "current_lexicon", "read_lexicon"]
