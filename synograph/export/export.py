"""Write synsets for other tools."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TextIO

from synograph.core.errors import InputError
from synograph.core.properties import Property, not_mined
from synograph.export.filters import DEFAULT_BASE, FORMATS, SynsetFilter
from synograph.export.rows import write_csv, write_jsonl, write_tsv
from synograph.export.solr import LeftOut, write_solr
from synograph.lookup.reader import Reader


@dataclass(frozen=True, kw_only=True)
class ExportOptions(SynsetFilter):
    mapping: bool = False
    narrower: bool = False
    base: str | None = None


def export(
    reader: Reader, format: str, file: TextIO, properties: Sequence[str], options: ExportOptions
) -> LeftOut:
    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
    if options.mapping and format != "solr":
        raise InputError("--mapping is for solr only.")
    if options.narrower and (format != "solr" or options.mapping):
        raise InputError("--narrower is for solr only, and does not go with --mapping.")
    if options.base and format != "skos":
        raise InputError("--base is for skos only.")
    chosen = [each.iri for each in mined_properties(reader, properties)]
    synsets = options.apply(reader.all_synsets(chosen))
    if format == "solr":
        return write_solr(synsets, file, mapping=options.mapping, narrower=options.narrower)
    if format == "skos":
        from synograph.export.skos import write_skos  # late: rdflib would slow every command

        write_skos(synsets, file, options.base or DEFAULT_BASE)
    else:
        {"tsv": write_tsv, "csv": write_csv, "jsonl": write_jsonl}[format](synsets, file)
    return LeftOut()


def mined_properties(reader: Reader, names: Sequence[str]) -> list[Property]:
    """A property that was asked for and gave nothing would pass for one without synonyms."""
    properties = [reader.property(name) for name in names]
    for name, property in zip(names, properties, strict=True):
        if not property.synset_count:
            raise not_mined(name)
    return properties
