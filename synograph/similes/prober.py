"""Put the settings, the lexicons, the tunings and the models together."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product

from cachetools.func import ttl_cache

from synograph.core.digests import digest
from synograph.core.errors import InputError
from synograph.graph.store_node import read_tunings, update_tunings
from synograph.models.cloze import MaskedModel
from synograph.models.output_cache import stamped_name
from synograph.similes import ranking
from synograph.similes.languages.base import Language
from synograph.similes.languages.chinese import Chinese
from synograph.similes.languages.english import English
from synograph.similes.patterns import TEMPLATES, Ensemble
from synograph.similes.questions import guess_language, make_question
from synograph.similes.records import (
    LANGUAGES,
    TASKS,
    Answer,
    LanguageCode,
    Probe,
    SimileQuestion,
    SimileSettings,
    Task,
)
from synograph.similes.rejections import without_rejected
from synograph.similes.store import add_answers
from synograph.similes.tunings import Tuning, find_tuning, with_tunings
from synograph.similes.vocabulary import Vocabulary
from synograph.text.wordnet import WordNet, load_wordnet
from synograph.workspace import Workspace

TUNINGS_SECONDS = 0.5
REMEMBERED_PHRASES = 1 << 17


class Prober:
    """Each part is loaded when first needed, and a stored answer needs no model."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.settings = workspace.read(SimileSettings)
        # A search in another process changes them, and so the recipes.
        self._saved = ttl_cache(1, TUNINGS_SECONDS)(self._read_saved)
        self.vocabulary = cache(self._load_vocabulary)
        self.in_dictionary = lru_cache(REMEMBERED_PHRASES)(self._in_dictionary)
        self._language = cache(self._load_language)
        self._model = cache(self._load_model)
        # Not the revision: a server that lacks the model must still find the stored answers.
        self._identity = cache(stamped_name)
        self._recipe = lru_cache(self._read_recipe)
        self._ensembles: dict[str, Ensemble] = {}

    def model_name(self, language: LanguageCode) -> str:
        return self.settings.simile_model if language == "en" else self.settings.simile_model_zh

    def question(
        self, task: Task, tenor: str | None, given: str, language: str | None
    ) -> SimileQuestion:
        return make_question(task, tenor, given, language, self._language)

    def _in_dictionary(self, text: str) -> bool:
        try:
            return self._language(guess_language(text)).knows(text)
        except InputError:  # it is in neither script
            return False

    def asked(
        self, task: Task, tenor: str | None, given: str, language: str | None
    ) -> SimileQuestion:
        """A question that is to be answered. A file of examples may hold any attribute."""
        question = self.question(task, tenor, given, language)
        if task == "interpret":
            return question
        return question._replace(given=self._language(question.language).attribute(question.given))

    def wordnet(self) -> WordNet:
        return load_wordnet(self._workspace.settings, self._workspace.progress)

    def tuning(self, language: LanguageCode, task: Task) -> Tuning:
        return find_tuning(self._saved(), self.model_name(language), language, task)

    def save(self, tunings: list[Tuning]) -> None:
        database = self._workspace.writable(create=True)
        update_tunings(database, lambda saved: with_tunings(saved, tunings))
        self._saved.cache_clear()

    def plan(self, question: SimileQuestion) -> Probe:
        """How the question would be answered now."""
        recipe = self._current_recipe(question.language, question.task)
        return Probe(question, self.model_name(question.language), recipe)

    def current_recipes(self) -> list[str]:
        return [self._current_recipe(*each) for each in product(LANGUAGES, TASKS)]

    def run(self, probes: Sequence[Probe]) -> Iterator[tuple[Probe, list[Answer]]]:
        for recipe in dict.fromkeys(probe.recipe for probe in probes):
            alike = {probe.question: probe for probe in probes if probe.recipe == recipe}
            task, language, *_ = next(iter(alike))
            vocabulary = self.vocabulary(language, task)
            for question, answers in ranking.probe(vocabulary, alike, self._ensembles[recipe]):
                yield alike[question], answers

    def complete(self, probe: Probe, request_limit: int | None = None) -> list[Answer]:
        """Run the model and store its answers. Returns those that no curator has rejected."""
        database, answered = self._workspace.database(), dict(self.run([probe]))
        add_answers(database, answered, request_limit)
        return without_rejected(database, probe, answered[probe])

    def _current_recipe(self, language: LanguageCode, task: Task) -> str:
        return self._recipe(language, task, self._saved())

    def _read_saved(self) -> str | None:
        """An evaluation needs no store."""
        return read_tunings(self._workspace.database()) if self._workspace.has_store() else None

    def _read_recipe(self, language: LanguageCode, task: Task, saved: str | None) -> str:
        tuning = find_tuning(saved, self.model_name(language), language, task)
        ensemble = tuning.ensemble(self.settings.simile_patterns)
        templates = [TEMPLATES[name] for gap in ensemble for name in gap.weights]
        model = self._identity(self.model_name(language))
        recipe = digest((ranking.VERSION, model, language, task, ensemble, templates), 8)
        self._ensembles[recipe] = ensemble
        return recipe

    def _load_vocabulary(self, language: LanguageCode, task: Task) -> Vocabulary:
        model = self._model(self.model_name(language))
        with self._workspace.progress.task("Listing candidate words"):
            return Vocabulary(model, self._language(language), task)

    def _load_language(self, code: LanguageCode) -> Language:
        if code == "zh":
            return Chinese()
        return English(self.wordnet())

    def _load_model(self, name: str) -> MaskedModel:
        # Imported late: it brings torch.
        from synograph.models.masked_lm import MaskedLanguageModel

        return MaskedLanguageModel(name, self._workspace.progress, self._workspace.settings.device)
