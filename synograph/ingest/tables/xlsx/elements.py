"""The elements of an XML document, each with its place in the bytes."""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.parsers import expat

CHUNK = 2048  # bytes. With more elements alive at once, collecting garbage doubles the time.


@dataclass(slots=True)
class Element:
    """Programs differ in their prefixes, and Excel has two namespaces, so only names count."""

    prefix: str  # with its colon
    name: str
    attributes: dict[str, str]
    children: list["Element"]
    start: int
    content_end: int = 0  # where its end tag starts, if it has one
    text: str = ""

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default)

    def child(self, name: str) -> "Element | None":
        for each in self.children:
            if each.name == name:
                return each
        return None

    def find(self, *names: str) -> Iterator["Element"]:
        """At any depth."""
        for each in self.children:
            if each.name in names:
                yield each
            yield from each.find(*names)


def root_of(xml: bytes, skipped: range = range(0)) -> Element:
    (root,) = _parse(xml, 0, skipped)
    return root


def elements(xml: bytes, name: str, depth: int) -> Iterator[Element]:
    """One at a time, so that a large document is never a tree in memory. The root has depth 0."""
    return (each for each in _parse(xml, depth, range(0)) if each.name == name)


def _parse(xml: bytes, depth: int, skipped: range) -> Iterator[Element]:
    parser = expat.ParserCreate("utf-8")
    unclosed: list[Element] = []
    done: list[Element] = []
    gap_start, gap = skipped.start, len(skipped)

    def start(tag: str, attributes: dict[str, str]) -> None:
        (prefix, colon, name), at = tag.rpartition(":"), parser.CurrentByteIndex
        unclosed.append(Element(prefix + colon, name, attributes, [], at + gap * (at >= gap_start)))

    def end(tag: str) -> None:
        element, at = unclosed.pop(), parser.CurrentByteIndex
        element.content_end = at + gap * (at >= gap_start)
        if len(unclosed) > depth:
            unclosed[-1].children.append(element)
        elif len(unclosed) == depth:
            done.append(element)

    def text(data: str) -> None:
        if len(unclosed) > depth:
            unclosed[-1].text += data

    def refuse(*declaration: object) -> None:
        raise ValueError("it declares a document type, whose entities could multiply")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text, refuse
    parser.buffer_text = True
    for piece in (memoryview(xml)[:gap_start], memoryview(xml)[gap_start + gap :]):
        for at in range(0, len(piece), CHUNK):
            parser.Parse(piece[at : at + CHUNK], False)
            yield from done
            done.clear()
    parser.Parse(b"", True)
    yield from done
