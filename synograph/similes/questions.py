"""From what a user typed, or a table of similes, to questions that can be probed."""

import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import regex

from synograph.core.errors import InputError
from synograph.ingest.tables.named import NamedRow, read_table
from synograph.similes.languages.base import Language
from synograph.similes.records import LANGUAGES, LanguageCode, SimileQuestion, Task
from synograph.similes.rejections import trimmed

LONGEST_PHRASE = 60  # characters; the time that a probe takes grows with its text

_HAN = regex.compile(r"\p{Han}")
_LATIN = regex.compile(r"\p{Latin}")
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}]")
_INVISIBLE = regex.compile(r"\p{Cf}")

COLUMNS = ("tenor", "attribute", "vehicle")

MakeQuestion = Callable[[Task, str, str], SimileQuestion]


def make_question(
    task: Task,
    tenor: str | None,
    given: str,
    code: str | None,
    load: Callable[[LanguageCode], Language],
) -> SimileQuestion:
    role = "vehicle" if task == "interpret" else "attribute"
    tenor, given = clean_phrase(tenor or "", "tenor"), clean_phrase(given, role)
    if not given or (task == "interpret" and not tenor):
        raise InputError(f"The {'tenor' if given else role} is empty.")
    language = load(check_language(code) if code else guess_language(tenor + given))
    return SimileQuestion(task, language.code, language.canonical(tenor), language.canonical(given))


def clean_phrase(text: str, role: str) -> str:
    if len(text) > LONGEST_PHRASE:
        raise InputError(f"The {role} is longer than the limit of {LONGEST_PHRASE} characters.")
    phrase = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
    if _UNPRINTABLE.search(phrase) or (phrase and not any(map(str.isalnum, phrase))):
        raise InputError(f"The {role} {text!r} is not a word or phrase.")
    return trimmed(phrase)


def guess_language(text: str) -> LanguageCode:
    if _HAN.search(text):
        return "zh"
    if _LATIN.search(text):
        return "en"
    raise InputError("Similes are in English or Chinese, and this is written in neither script.")


def check_language(code: str) -> LanguageCode:
    """Accept a tag such as zh-CN too."""
    for language in LANGUAGES:
        if code.lower().partition("-")[0] == language:
            return language
    raise InputError(f"The language of a simile is {' or '.join(LANGUAGES)}, not {code[:20]!r}.")


class Example(NamedTuple):
    question: SimileQuestion
    answer: str


def read_questions(path: Path, make: MakeQuestion) -> list[SimileQuestion]:
    """A row with a vehicle is interpreted, and one with an attribute is generated for."""
    try:
        rows = read_table(path, COLUMNS)
    except InputError:
        rows = read_table(path, COLUMNS[:1], optional=COLUMNS[1:])
    examples = _examples(path, rows, make)
    return list(dict.fromkeys(example.question for example in examples))


def read_examples(path: Path, make: MakeQuestion) -> list[Example]:
    """Two examples from each whole simile: one for each task."""
    rows = read_table(path, COLUMNS)
    for line, cells in rows:
        if missing := [column for column in COLUMNS if not cells[column]]:
            raise InputError(f"{path}, line {line}: the {missing[0]} is empty.")
    examples = _examples(path, rows, make)
    if len({example.question.language for example in examples}) > 1:
        raise InputError(f"{path} mixes English and Chinese. Split it, or name its language.")
    return examples


def _examples(path: Path, rows: list[NamedRow], make: MakeQuestion) -> list[Example]:
    if not rows:
        raise InputError(f"{path} has no similes.")
    examples = []
    for line, cells in rows:
        tenor, attribute, vehicle = (cells[column] for column in COLUMNS)
        try:
            if not (attribute or vehicle):
                raise InputError("No attribute or vehicle. Name the columns in a header.")
            if vehicle:
                examples.append(Example(make("interpret", tenor, vehicle), attribute))
            if attribute:
                examples.append(Example(make("generate", tenor, attribute), vehicle))
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
    return examples
