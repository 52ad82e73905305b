"""The small real models of the simile tests. Each is loaded once, with its candidate words."""

from functools import cache

from synograph.core.settings import Settings
from synograph.similes.languages.chinese import Chinese
from synograph.similes.languages.english import English
from synograph.similes.questions import make_question
from synograph.similes.records import TASKS
from synograph.similes.vocabulary import Vocabulary
from synograph.text.wordnet import load_wordnet

MODELS = {"en": "distilbert/distilbert-base-uncased", "zh": "google-bert/bert-base-chinese"}

SIMILES = """tenor\tattribute\tvehicle
lake\tcold\tice
wall\twhite\tsnow
biscuit\thard\trock
cellar\tblack\tnight
"""


@cache
def language(code):
    return Chinese() if code == "zh" else English(load_wordnet(Settings.read()))


@cache
def model(code="en"):
    from synograph.models.masked_lm import MaskedLanguageModel

    return MaskedLanguageModel(MODELS[code])


@cache
def vocabulary(code, task):
    return Vocabulary(model(code), language(code), task)


def question(task, tenor, given, code=None):
    return make_question(task, tenor, given, code, language)


def use_small_models(monkeypatch):
    """Make every Synograph use these, and spare each the seconds that loading them takes."""
    for task in TASKS:
        vocabulary("en", task)
    monkeypatch.setenv("SYNOGRAPH_SIMILE_MODEL", MODELS["en"])
    monkeypatch.setattr(
        "synograph.similes.prober.Prober._load_vocabulary",
        lambda self, code, task: vocabulary(code, task),
    )
