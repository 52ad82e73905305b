from synograph.cli.main import main


def all_commands(command=main, path="synograph"):
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from all_commands(child, f"{path} {name}")
