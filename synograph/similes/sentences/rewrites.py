"""From a sentence's slots to questions, and from their answers back to the sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from more_itertools import interleave_longest

from synograph.similes.prober import Prober
from synograph.similes.records import Answer, AnswerFilter, Probe, Simile, Task
from synograph.similes.sentences.slots import Slot, find_room, find_similes
from synograph.similes.stock import is_stock

_OBJECTS = {"it", "me", "you", "him", "her", "us", "them"}


class Rewrite(NamedTuple):
    slot: Slot
    probe: Probe

    def similes(self, answers: Sequence[Answer], selection: AnswerFilter) -> list[Simile]:
        said = re.findall(r"\w+", f"{self.slot.before} {self.slot.after}".lower())
        found = self.probe.similes([each for each in answers if each.word not in said], selection)
        if self.probe.question.task == "interpret" and self.slot.attribute and found:
            found = self._stated_first(found)
        return [replace(each, sentence=self._written(each)) for each in found]

    def _stated_first(self, found: list[Simile]) -> list[Simile]:
        attribute = self.slot.attribute
        stock = is_stock(attribute, found[0].vehicle, 0)
        stated = replace(found[0], attribute=attribute, score=1.0, stock=stock)
        return [stated, *(each for each in found if each.attribute != attribute)]

    def _written(self, simile: Simile) -> str:
        slot, question = self.slot, self.probe.question
        words = "like" if question.is_about_verb else f"as {simile.attribute} as"
        if question.task == "generate":  # only the stored sentence has the vehicle's article
            words += " " + simile.sentence.rpartition(f" {words} ")[2].removesuffix(".")
        opens = not any(map(str.isalnum, slot.before))
        return slot.before + (words[0].upper() + words[1:] if opens else words) + slot.after


def plan_rewrites(prober: Prober, task: Task, sentence: str) -> list[Rewrite]:
    def plan(slot: Slot) -> Rewrite:
        main_verbs = [word for word in slot.verb.split() if word not in _OBJECTS][-1:]
        given = slot.vehicle if task == "interpret" else slot.attribute or main_verbs[0]
        question = prober.question(task, slot.tenor, given, "en")
        return Rewrite(slot, prober.plan(question._replace(verb=slot.verb)))

    find = find_similes if task == "interpret" else find_room
    return list(map(plan, find(sentence, prober.wordnet())))


def rewritten(
    rewrites: Sequence[Rewrite], answers: Sequence[Sequence[Answer]], selection: AnswerFilter
) -> list[Simile]:
    """The slots take turns, since the scores of two questions cannot be compared."""
    found = (each.similes(own, selection) for each, own in zip(rewrites, answers, strict=True))
    return list(interleave_longest(*found))[: selection.first]
