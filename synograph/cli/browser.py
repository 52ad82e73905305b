"""synograph browser"""

from pathlib import Path

import click

from synograph.cli.flags import open_synograph
from synograph.cli.help import Command
from synograph.cli.output import open_output
from synograph.core.errors import InputError


@click.command(cls=Command)
@click.option(
    "-o",
    "--output",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Write the style sheet and favourites into this folder, for use in any Browser.",
)
def browser(output: Path | None) -> None:
    """Show the link and login for Neo4j Browser, set up for synsets.

    Examples:
        synograph browser
    """
    if output:
        from synograph.graph.browser.site import droppable_files

        for name, text in droppable_files().items():
            with open_output(output / name) as file:
                file.write(text)
            click.echo(output / name)
        click.echo(
            'Drop them on Browser, and turn "Connect result nodes" off in its settings.', err=True
        )
        return
    synograph = open_synograph()
    synograph.revision()  # starts the server if it is stopped
    status = synograph.db.status()
    if not status.browser:
        raise InputError(
            "Your own Neo4j has its own Browser. Write the style sheet and favourites with "
            "--output FOLDER, and drop them on it."
        )
    click.echo(f"Browser: {status.browser}\nLogin:   {status.username} / {status.password}")
