"""How sources are to be read, and which of their facts are wanted."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from synograph.core.errors import InputError
from synograph.core.facts import RDFS_LABEL, Fact, local_name
from synograph.core.properties import expand_prefix

FORMATS = ("nt", "nq", "ttl", "trig", "n3", "rdf", "jsonld", "table")
FORMAT_ALIASES = {
    **dict.fromkeys(("ntriples", "n-triples"), "nt"),
    **dict.fromkeys(("tql", "nquads", "n-quads"), "nq"),
    "turtle": "ttl",
    **dict.fromkeys(("owl", "rdfs", "rdfxml"), "rdf"),
    "json-ld": "jsonld",
    **dict.fromkeys(("csv", "tsv", "tab", "kb", "xlsx", "xlsm", "parquet"), "table"),
}
ANY_LANGUAGE = "mul"  # Wikidata's tag for a label that is the same in all


def format_named(name: str) -> str | None:
    """The format that a user's word or a file's suffix stands for."""
    name = name.lower().removeprefix(".")
    return name if name in FORMATS else FORMAT_ALIASES.get(name)


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    format: str | None = None
    encoding: str = "utf-8"
    strict: bool = False
    language: str | None = None
    only: Sequence[str] = ()  # IRIs or local names, as is `skip`
    skip: Sequence[str] = ()
    columns: Sequence[str] = ()
    wide: bool = False
    row_ids: bool = False  # implies `wide`
    sheet: str | None = None  # its name, or its number from 1
    separator: str | None = None

    def __post_init__(self) -> None:
        """As a convenience, a lone string is one name, or for `columns` a list with commas."""
        for field in ("only", "skip"):
            given = getattr(self, field)
            names = [given] if isinstance(given, str) else given
            object.__setattr__(self, field, tuple(map(expand_prefix, names)))
        if isinstance(self.columns, str):
            object.__setattr__(self, "columns", tuple(filter(None, self.columns.split(","))))
        object.__setattr__(self, "wide", self.wide or self.row_ids)
        if self.separator in ("tab", r"\t"):
            object.__setattr__(self, "separator", "\t")
        if self.separator and (len(self.separator) > 1 or self.separator in '"\r\n'):
            raise InputError("--separator takes one character that is no quote, or the word tab.")
        if self.format and not format_named(self.format):
            raise InputError(
                f"There is no format {self.format!r}. Choose from {', '.join(FORMATS)}."
            )
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise InputError(f"There is no encoding {self.encoding!r}.") from None
        if self.columns and not self.wide and len(self.columns) != 3:
            raise InputError("--columns takes three columns: subject, property and value.")


class Filter:
    def __init__(self, options: ReadOptions) -> None:
        self._only, self._skip = set(options.only), set(options.skip)
        self.language = (options.language or "").lower().replace("_", "-")
        self._only_names = set(map(local_name, self._only))
        self._wanted: dict[str, bool] = {}
        self.unmatched = self._only | self._skip  # the names that no property has had so far

    def __call__(self, facts: Sequence[Fact]) -> Sequence[Fact]:
        if self._only or self._skip:
            facts = [fact for fact in facts if self._wants(fact.property) or self._names(fact)]
        if self.language:
            facts = [fact for fact in facts if self._speaks(fact.language)]
        return facts

    def keeps(self, property: str, language: str = "") -> bool:
        return self._wants(property) and self._speaks(language)

    def _speaks(self, language: str) -> bool:
        """zh also keeps zh-hans, as in SPARQL."""
        wanted = self.language or language
        return language in ("", ANY_LANGUAGE, wanted) or language.startswith(f"{wanted}-")

    def _names(self, fact: Fact) -> bool:
        """Whether it is the label of a chosen property. That of wdt:P21 belongs to wd:P21."""
        is_label = fact.property == RDFS_LABEL and not {RDFS_LABEL, "label"} & self._skip
        return is_label and local_name(fact.subject) in self._only_names

    def _wants(self, property: str) -> bool:
        if property not in self._wanted:
            names = {property, local_name(property)}
            self.unmatched -= names
            chosen = not self._only or bool(names & self._only)
            self._wanted[property] = chosen and not names & self._skip
        return self._wanted[property]
