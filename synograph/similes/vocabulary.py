"""The words that may answer one task, as one model spells and relates them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from synograph.models.cloze import Floats, MaskedModel
from synograph.similes.languages.base import Language, Word
from synograph.similes.records import SimileQuestion, Task

# The paper drops a vehicle whose GloVe cosine with the tenor is over 0.48. Cosines differ from
# model to model, so the limit here is the one that this share of pairs of common words exceeds.
TOO_ALIKE_SHARE = 0.003
COMMON_WORDS = 2000

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Likeness:
    def __init__(self, model: MaskedModel, words: Sequence[Word]) -> None:
        self._model = model
        lemmas = (
            index for index, word in enumerate(words) if word.text == word.lemma and word.follows_be
        )
        common = sorted(lemmas, key=lambda index: -words[index].commonness)[:COMMON_WORDS]
        embeddings = model.embed([word.text for word in words])
        # All embeddings lean one way, which would make any two words look alike.
        self._centre = embeddings[common].mean(axis=0)
        self._vectors = self._directions(embeddings)
        sample = self._vectors[common]
        cosines = (sample @ sample.T)[np.triu_indices(len(common), k=1)]
        self.limit = float(np.quantile(cosines, 1 - TOO_ALIKE_SHARE))

    def cosines(self, text: str) -> Floats:
        cosines: Floats = self._vectors @ self._directions(self._model.embed([text]))[0]
        return cosines

    def _directions(self, embeddings: Floats) -> Floats:
        centred: Floats = embeddings - self._centre
        centred /= np.linalg.norm(centred, axis=1, keepdims=True)
        return centred


class Fitting(NamedTuple):
    """The words that fit one shape of gap."""

    words: Indices
    pieces: Indices  # token ids, by mask and word


class Vocabulary:
    def __init__(self, model: MaskedModel, language: Language, task: Task) -> None:
        self.model, self.language, self.task = model, language, task
        words = list(language.candidates(task))
        spellings = zip(words, model.pieces([word.text for word in words]), strict=True)
        spelled = [(word, pieces) for word, pieces in spellings if pieces]
        self.words = [word for word, _ in spelled]
        self._pieces = [pieces for _, pieces in spelled]
        self.commonness = np.array([word.commonness for word in self.words], np.float32)
        self._after_be = np.array([word.follows_be for word in self.words], np.bool_)
        self._after_verb = np.array([word.follows_verb for word in self.words], np.bool_)
        self._lemmas = np.array([word.lemma for word in self.words])
        self.lemma_ids: Indices = np.unique(self._lemmas, return_inverse=True)[1]
        self._forms: dict[str, list[int]] = defaultdict(list)
        for index, word in enumerate(self.words):
            for lemma in language.lemmas(word.text):
                self._forms[lemma].append(index)
        self.fitting = cache(self._find_fitting)

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.model, self.words)

    def allowed(self, question: SimileQuestion) -> Flags:
        """Rule out the words that repeat the question, and vehicles too like the tenor."""
        allowed = (self._after_verb if question.verb else self._after_be).copy()
        said = (question.tenor, question.given, question.verb)
        for lemma in set().union(*map(self.language.echoes, said)):
            allowed[self._forms.get(lemma, [])] = False
        if self.task == "generate" and question.tenor:
            allowed &= self.likeness.cosines(question.tenor) <= self.likeness.limit
        return allowed

    def correct(self, answer: str) -> Flags:
        """The words that count as the expected answer."""
        return np.isin(self._lemmas, list(self.language.synonyms(answer, self.task)))

    def _find_fitting(self, article: str | None, masks: int) -> Fitting:
        found = [
            index
            for index, word in enumerate(self.words)
            if len(self._pieces[index]) == masks and (article or "") in word.articles
        ]
        pieces = np.array([self._pieces[index] for index in found], np.intp).reshape(-1, masks)
        return Fitting(np.array(found, np.intp), pieces.T)
