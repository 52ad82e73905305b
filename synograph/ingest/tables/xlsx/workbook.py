"""The parts of a workbook's archive, and what its sheets share: texts and formats."""

import posixpath
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from synograph.core.errors import InputError
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.xlsx.elements import Element, elements, root_of

MAIN_PART = "xl/workbook.xml"
MAX_UNPACKED_BYTES = 500_000_000
EAST_ASIAN_DATES = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd")  # by format id

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # for a character that XML cannot hold


class SheetEntry(NamedTuple):
    title: str
    part: str
    is_visible: bool
    position: int  # from 0, among the sheets of every kind


class Workbook:
    def __init__(self, name: str, archive: ZipFile) -> None:
        self.name, self.archive = name, archive
        self._parts = {_key(each): each for each in archive.namelist()}
        self.xml = self.read(MAIN_PART)
        self.root = root_of(self.xml)
        is_mac = any(each.get("date1904") in ("1", "true") for each in self.root.find("workbookPr"))
        self._epoch = MAC_EPOCH if is_mac else WINDOWS_EPOCH

    def read(self, part: str) -> bytes:
        """XML, always in UTF-8."""
        xml = self.archive.read(part)
        if xml.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            return re.sub(r"\A<\?xml.*?>", "", xml.decode("utf-16")).encode()
        return xml

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part refers to, by the id that it has for them."""
        folder, name = posixpath.split(part)
        listing = self._parts.get(_key(f"{folder}/_rels/{name}.rels"))
        paths = {
            each.get("Id"): _key(posixpath.join(folder, each.get("Target")))
            for each in (root_of(self.read(listing)).children if listing else ())
            if each.get("Type").endswith(f"/{kind}")
        }
        return {id: self._parts[path] for id, path in paths.items() if path in self._parts}

    @cached_property
    def sheets(self) -> list[SheetEntry]:
        """Those that have cells."""
        parts = self.related(MAIN_PART, "worksheet")
        return [
            SheetEntry(each.get("name"), parts[id], each.get("state", "visible") == "visible", at)
            for at, each in enumerate(self.root.find("sheet"))
            for attribute, id in each.attributes.items()
            if attribute.endswith(":id") and id in parts
        ]

    def value(self, cell: Element) -> object:
        """A formula gives the value that was saved with it."""
        kind = cell.get("t", "n")
        content = cell.child("is" if kind == "inlineStr" else "v")
        if content and kind == "inlineStr":
            return _rich_text(content)
        if not content or not content.text:
            return None
        match kind:
            case "s":
                return self._texts[int(content.text)]
            case "n":
                return self._number(content.text, int(cell.get("s") or 0))
            case "b":
                return content.text.strip() in ("1", "true")
            case "d":
                return from_ISO8601(content.text)
        return _unescaped(content.text)

    def _number(self, text: str, style: int) -> object:
        number = int(text) if text.removeprefix("-").isdecimal() else float(text)
        if style in self._date_styles:
            with suppress(OverflowError, ValueError):  # 20240131 is often formatted as a date
                return from_excel(number, self._epoch, self._date_styles[style])
        return number

    @cached_property
    def _texts(self) -> list[str]:
        parts = self.related(MAIN_PART, "sharedStrings").values()
        return [_rich_text(each) for part in parts for each in elements(self.read(part), "si", 1)]

    @cached_property
    def _date_styles(self) -> dict[int, bool]:
        """Whether each shows a duration."""
        styles = {}
        for part in self.related(MAIN_PART, "styles").values():
            root = root_of(self.read(part))
            own = (each for formats in root.find("numFmts") for each in formats.children)
            codes: dict[int, str] = {**EAST_ASIAN_DATES, **BUILTIN_FORMATS}
            codes |= {int(each.get("numFmtId")): each.get("formatCode") for each in own}
            for at, style in enumerate(xf for xfs in root.find("cellXfs") for xf in xfs.children):
                if is_date_format(code := codes.get(int(style.get("numFmtId", "0")))):
                    styles[at] = is_timedelta_format(code)
        return styles


@contextmanager
def opened(source: SourceFile) -> Iterator[Workbook]:
    try:
        with ZipFile(source.path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{source.name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. "
                    "Save the sheet as CSV."
                )
            yield Workbook(source.name, archive)
    except (InputError, OSError):
        raise
    except Exception as error:  # the zip, the XML and each kind of value have errors of their own
        raise InputError(f"{source.name} is a damaged workbook: {error}.") from error


def _key(path: str) -> str:
    return posixpath.normpath(unquote(path)).lstrip("/").lower()


def _rich_text(element: Element) -> str:
    """Its runs, without the hints on how to pronounce them."""
    runs = (each.child("t") if each.name == "r" else each for each in element.children)
    return "".join(_unescaped(each.text) for each in runs if each and each.name == "t")


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    halves = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)  # an emoji takes two
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
