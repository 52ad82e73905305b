import re
import shlex

import click
import pytest
from click.testing import CliRunner

from synograph.cli.help import Command
from synograph.cli.main import main
from tests.cli.commands import all_commands

COMMANDS = dict(all_commands())


def help_of(*words):
    return CliRunner().invoke(main, [*words, "--help"], terminal_width=200).stdout


@pytest.mark.parametrize("path", COMMANDS)
def test_every_command_has_examples_that_parse(path):
    assert isinstance(COMMANDS[path], Command), "Give it cls=Command, or cls=Group."
    assert COMMANDS[path].examples, 'End its docstring with "Examples:" and a command.'
    for example in COMMANDS[path].examples:
        assert f"{example} ".startswith(f"{path} ")
        command, words = main, shlex.split(example)[1:]
        while isinstance(command, click.Group):
            command, words = command.commands[words[0]], words[1:]
        command.make_context(path, words).close()


def test_every_help_text_is_an_instruction_in_whole_sentences(wordnet):
    texts = {}
    for path, command in COMMANDS.items():
        options = (each for each in command.params if isinstance(each, click.Option))
        texts |= {command.help: path} | {each.help: each.opts[-1] for each in options}

    def is_whole(text):
        sentences = re.split(r"(?<=[a-z\d]\.)\s+(?=[A-Z])", text)
        is_instruction = text[0].isupper() and wordnet.is_lemma(
            re.split(r"\W", text)[0].lower(), "v"
        )
        return is_instruction and text[-1] == "." and all(len(s.split()) > 2 for s in sentences)

    assert {where: text for text, where in texts.items() if not (text and is_whole(text))} == {}


def test_commands_come_first_and_uncut():
    text = help_of()
    assert text.index("Find synsets:") < text.index("  db ") < text.index("Options:")
    assert not re.search(r"\w\.\.\.$", text, re.MULTILINE)


def test_options_are_grouped_and_show_their_type_and_default():
    assert re.search(r"Store settings:(\n .*)*\n  --heap SIZE .*\[default: 2.0GiB\]", help_of())
    assert re.search(r"--epochs INTEGER .*\[default: 3\]", help_of("train", "ant"))
    assert re.search(r"--only PROPERTY .*\[repeatable\]", help_of("load"))
