import re
from pathlib import Path

import synograph


def test_no_pattern_of_re_repeats_a_group_possessively():
    """Before Python 3.11.5, as in Debian 12, `(...)*+` can match wrongly. `(?>(...)*)` is safe."""
    sources = {p: p.read_text("utf-8") for p in Path(synograph.__file__).parent.rglob("*.py")}
    users = {path: text for path, text in sources.items() if "\nimport re\n" in text}
    assert users
    assert [path for path, text in users.items() if re.search(r"(?<!\\)\)[*+?]\+", text)] == []
