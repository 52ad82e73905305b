"""synograph db"""

from typing import TYPE_CHECKING

import click

from synograph.cli.flags import open_synograph
from synograph.cli.help import Group
from synograph.cli.output import json_option, print_json
from synograph.core.words import plural

if TYPE_CHECKING:
    from synograph.graph.backup import BackupReport
    from synograph.server import Status


@click.group(cls=Group)
def db() -> None:
    """Manage the store's Neo4j server, and its backups.

    Examples:
        synograph db status
    """


@db.command()
@json_option
def start(as_json: bool) -> None:
    """Start the server, and create the store if there is none.

    Examples:
        synograph db start --heap 4g
    """
    _print_status(open_synograph().db.start(), as_json, show_password=False)


@db.command()
def stop() -> None:
    """Stop the server, and keep its data.

    Examples:
        synograph db stop
    """
    click.echo("Stopped." if open_synograph().db.stop() else "It was not running.")


@db.command()
@click.option("--show-password", is_flag=True, help="Show the password for Neo4j Browser.")
@json_option
def status(show_password: bool, as_json: bool) -> None:
    """Show whether the server runs, and its addresses.

    Examples:
        synograph db status --show-password
    """
    _print_status(open_synograph().db.status(), as_json, show_password)


@db.command()
@click.argument("file")
@json_option
def backup(file: str, as_json: bool) -> None:
    """Write facts, synsets, decisions, advice, options and similes to FILE, as gzipped JSON.

    Examples:
        synograph db backup monday.jsonl.gz
    """
    _print_contents("Backed up", open_synograph().db.backup(file), as_json)


@db.command()
@click.argument("file")
@click.option("--force", is_flag=True, help="Replace everything that the store holds.")
@json_option
def restore(file: str, force: bool, as_json: bool) -> None:
    """Bring back a backup, into a new or empty store.

    FILE may also be an http(s) URL, or - for standard input.

    Examples:
        synograph db restore monday.jsonl.gz --store copy
    """
    _print_contents("Restored", open_synograph().db.restore(file, force=force), as_json)


@db.command()
@click.option(
    "--backup", metavar="FILE", help="Save the backup in this file instead of the store's folder."
)
@json_option
def upgrade(backup: str | None, as_json: bool) -> None:
    """Back up a store of an earlier version, and bring it to this version's format.

    Any command that writes to such a store does the same first.

    Examples:
        synograph db upgrade
    """
    report = open_synograph().db.upgrade(backup)
    if as_json:
        print_json(report)
    elif report.backup:
        click.echo(f"Upgraded the store from format {report.before} to {report.after}.")
    else:
        click.echo(f"The store has format {report.after} already.")


def _print_contents(verb: str, report: "BackupReport", as_json: bool) -> None:
    if as_json:
        print_json(report)
    else:
        counts = (plural(count, name[:-1]) for name, count in vars(report).items())
        click.echo(f"{verb} {', '.join(counts)}.")


def _print_status(status: "Status", as_json: bool, show_password: bool) -> None:
    fields = {
        name: value for name, value in vars(status).items() if name != "password" or show_password
    }
    if as_json:
        print_json(fields)
        return
    click.echo("Neo4j is running." if fields.pop("running") else "Neo4j is not running.")
    for name, value in fields.items():
        if value is not None:
            click.echo(f"  {name:<9} {value}")
