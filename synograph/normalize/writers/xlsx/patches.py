"""Changes to an XML document that leave its other bytes alone."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from synograph.ingest.tables.xlsx.elements import Element

_START_TAG = re.compile(rb"""<(?>(?:[^>"']++|"[^"]*+"|'[^']*+')*)>""")
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


class Patch(NamedTuple):
    start: int
    end: int
    text: str


def patched(xml: bytes, patches: Iterable[Patch]) -> Iterator[bytes | memoryview]:
    """The patches come in their order in the document."""
    view, copied = memoryview(xml), 0
    for start, end, text in patches:
        yield view[copied:start]
        yield text.encode()
        copied = end
    yield view[copied:]


def replaced(xml: bytes, element: Element, text: str) -> Patch:
    return Patch(element.start, _end(xml, element), text)


def after(xml: bytes, element: Element, text: str) -> Patch:
    end = _end(xml, element)
    return Patch(end, end, text)


def retagged(xml: bytes, element: Element, **changes: str | None) -> Patch:
    """With other attributes. None takes one away."""
    old = _start_tag(xml, element)
    start = _opening(element.prefix + element.name, element.attributes | changes)
    return Patch(*old.span(), start + ("/>" if old[0].endswith(b"/>") else ">"))


def source(xml: bytes, element: Element, **changes: str | None) -> str:
    """The element as it was written, but for any changes to its attributes."""
    start = retagged(xml, element, **changes) if changes else Patch(0, element.start, "")
    return start.text + xml[start.end : _end(xml, element)].decode()


def tag(name: str, attributes: Mapping[str, str | None], content: str = "") -> str:
    return _opening(name, attributes) + (f">{content}</{name}>" if content else "/>")


def escaped(text: str) -> str:
    """As Excel writes the characters that XML cannot hold, and text that would read as those."""
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _opening(name: str, attributes: Mapping[str, str | None]) -> str:
    given = (f" {key}={quoteattr(value)}" for key, value in attributes.items() if value is not None)
    return f"<{name}{''.join(given)}"


def _start_tag(xml: bytes, element: Element) -> re.Match[bytes]:
    found = _START_TAG.match(xml, element.start)
    assert found
    return found


def _end(xml: bytes, element: Element) -> int:
    start = _start_tag(xml, element)
    return start.end() if start[0].endswith(b"/>") else xml.index(b">", element.content_end) + 1
