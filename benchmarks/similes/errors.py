"""Where Chinese similes lose their score: to the metric, to the candidates or to the model.

python -m benchmarks.similes.errors SIMILES.tsv CILIN [--rows N] [--model MODEL]
"""

import argparse
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random

from synograph.core.progress import SILENT
from synograph.ingest.lexicons.reader import read_lexicon
from synograph.similes.evaluation import measure
from synograph.similes.prober import Prober
from synograph.similes.questions import Example, read_examples
from synograph.similes.ranking import probe
from synograph.similes.records import TASKS, SimileSettings, Task
from synograph.workspace import Workspace

SHOWN = 12


def report(
    prober: Prober, task: Task, examples: Sequence[Example], synonyms: Mapping[str, set[str]]
) -> None:
    vocabulary = prober.vocabulary("zh", task)
    lemmas = {word.text: word.lemma for word in vocabulary.words}
    candidates = set(lemmas.values())
    questions = [example.question for example in examples]
    answers = dict(probe(vocabulary, questions, prober.tuning("zh", task).default))
    cases = defaultdict(list)
    for question, answer in examples:
        ranking = [lemmas[each.word] for each in answers[question]]
        exact = vocabulary.language.lemmas(answer)
        alike = {lemmas.get(word, word) for word in synonyms.get(answer, ())}
        cases["all"].append((ranking, exact))
        cases["all, with Cilin's synonyms"].append((ranking, exact | alike))
        kind = f"of length {len(answer)}" if exact & candidates else "that are no candidates"
        cases[f"answers {kind}"].append((ranking, exact))
    for name, own in sorted(cases.items()):
        print(f"{task}, {name}: {len(own)} rows, MRR {measure(*zip(*own, strict=True))['mrr']:.3f}")
    for question, answer in examples[:SHOWN]:
        given = (each.word for each in answers[question][:5])
        print(" ", question.tenor, question.given, f"[{answer}]", *given, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("similes", type=Path)
    parser.add_argument("cilin", type=Path)
    parser.add_argument("--rows", type=int, help="a random sample of this size")
    parser.add_argument("--model", default=SimileSettings.read().simile_model_zh)
    arguments = parser.parse_args()
    synonyms: dict[str, set[str]] = defaultdict(set)
    for group in read_lexicon(arguments.cilin).groups:
        for word in group:
            synonyms[word].update(group)
    prober = Prober(Workspace({"simile_model_zh": arguments.model}, SILENT))
    examples = read_examples(arguments.similes, partial(prober.question, language="zh"))
    for task in TASKS:
        own = [example for example in examples if example.question.task == task]
        report(prober, task, Random(0).sample(own, len(own))[: arguments.rows], synonyms)


if __name__ == "__main__":
    main()
