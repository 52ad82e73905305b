"""synograph properties, synograph lookup"""

import shlex
from collections import Counter
from collections.abc import Mapping, Sequence

import click

from synograph.cli.flags import open_synograph
from synograph.cli.help import Command
from synograph.cli.output import json_option, print_json, print_table, printable
from synograph.core.facts import local_name
from synograph.core.properties import Property
from synograph.core.synsets import Synset
from synograph.core.words import plural


@click.command(cls=Command)
@click.option("--alike", is_flag=True, help="Suggest properties that could be mined as one.")
@json_option
def properties(alike: bool, as_json: bool) -> None:
    """Show each property's statistics, and whether it is categorical.

    Examples:
        synograph properties
    """
    if alike:
        _suggest_pools(as_json)
        return
    found = open_synograph().properties()
    if as_json:
        print_json(found)
        return
    names = _short_names(found)
    print_table(
        ("property", "facts", "values", "entropy", "relative", "synsets", "categorical"),
        (
            (
                names[each.iri],
                each.triples,
                each.values,
                each.entropy,
                each.relative_entropy,
                each.synset_count,
                _verdict(each, names),
            )
            for each in sorted(found, key=lambda each: (not each.categorical, each.name))
        ),
    )


def _short_names(found: Sequence[Property]) -> dict[str, str]:
    """By IRI, a name that means no other property."""
    uses = Counter(name for each in found for name in {each.name, local_name(each.iri)})
    return {each.iri: each.name if uses[each.name] == 1 else each.iri for each in found}


def _verdict(property: Property, names: Mapping[str, str]) -> str:
    verdict = "yes" if property.categorical else f"no: {property.reason}"
    others = [names[iri] for iri in property.pool if iri != property.iri and iri in names]
    return f"{verdict}; pooled with {', '.join(others)}" if others else verdict


def _suggest_pools(as_json: bool) -> None:
    synograph = open_synograph()
    found = synograph.alike_properties()
    if as_json:
        print_json(found)
    elif found:
        names = _short_names(synograph.properties())
        for each in found:
            command = shlex.join(
                ["synograph", "curate", "pool", *map(names.__getitem__, each.properties)]
            )
            click.echo(printable(f"{each.score:.2f}  {command}"))
    else:
        click.echo("No properties seem to mean the same.")


@click.command(cls=Command)
@click.argument("text")
@click.option("--property", metavar="PROPERTY", help="Look in this property only.")
@click.option("--first", type=click.IntRange(1), default=10, help="Show at most this many synsets.")
@json_option
def lookup(text: str, property: str | None, first: int, as_json: bool) -> None:
    """Show the synsets that have TEXT as a value.

    Examples:
        synograph lookup asphalt --property runwaySurface
    """
    synograph = open_synograph()
    synsets = synograph.lookup(text, property, first=first)
    if as_json:
        print_json(synsets)
    elif synsets:
        click.echo("\n\n".join(map(describe, synsets)))
    elif property and not synograph.property(property).synset_count:
        click.echo("That property has not been mined. `synograph build --property P` mines it.")
    else:
        click.echo(f"No synset has {text!r}.")


def describe(synset: Synset) -> str:
    notes = [plural(synset.count, "fact"), f"confidence {synset.confidence:.2f}", f"id {synset.id}"]
    if synset.placeholder:
        notes.append("placeholder")
    if synset.parts:
        notes.append(f"lists {plural(len(synset.parts), 'thing')}")
    lines = [f"{synset.label}  ({synset.property.name}: {', '.join(notes)})"]
    lines += (f"{member.count:>9,}  {member.text}" for member in synset.members)
    if synset.expressions:
        lines.append(f"generated  {' | '.join(each.text for each in synset.expressions)}")
    return "\n".join(map(printable, lines))
