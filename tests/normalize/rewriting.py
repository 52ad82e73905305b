"""Write a file back as `normalize` does, without a store."""

import io
import tempfile
from collections import Counter
from pathlib import Path

from synograph.core.progress import SILENT
from synograph.ingest.options import ReadOptions
from synograph.ingest.sources import SourceFile
from synograph.normalize.writers.formats import file_writer


def rewrite(name, content, new, beside=(), progress=SILENT, **options):
    """The new bytes, and the writer's report. `new` has a text or a list for each old text."""
    with tempfile.TemporaryDirectory() as folder:
        path, file = Path(folder, name), io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        writer = file_writer(SourceFile(name, path, name), file, ReadOptions(**options), progress)
        values = writer.values(lambda property: True)
        texts = {old: [its] if isinstance(its, str) else its for old, its in new.items()}
        written = writer.write({v: texts[v.lexical] for v in values if v.lexical in new}, beside)
    assert written.replaced <= values
    file.flush()
    return file.buffer.getvalue(), written


def rewritten(*arguments, **options):
    return rewrite(*arguments, **options)[0].decode()


def replaced(written):
    return dict(Counter(value.lexical for value in written.replaced.elements()))
