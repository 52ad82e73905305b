"""What novelty does to the answers, and how the scores agree with people's ratings.

python -m benchmarks.similes.novelty SIMILES.tsv RATED.tsv

SYNOGRAPH_SIMILE_MODEL and SYNOGRAPH_SIMILE_PATTERNS choose what is measured.
RATED.tsv has the columns task (SI or SG), tenor, attribute, vehicle and score.
"""

import argparse
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.stats import spearmanr

from synograph.core.progress import SILENT
from synograph.ingest.tables.named import read_table
from synograph.similes.evaluation import measure
from synograph.similes.prober import Prober
from synograph.similes.questions import COLUMNS, Example, read_examples
from synograph.similes.ranking import rank, read
from synograph.similes.records import MOST_ANSWERS, TASKS, AnswerFilter, Task
from synograph.workspace import Workspace

NOVELTIES = (0, 0.25, 0.5, 1)
COMMON_WORDS = ("good", "big", "strong")
TOPS = (15, 25)  # as in the paper's Figure 3


def report_novelty(prober: Prober, task: Task, examples: list[Example]) -> None:
    answers = {p.question: a for p, a in prober.run([prober.plan(e.question) for e in examples])}
    language = prober.vocabulary("en", task).language
    expected = [language.synonyms(example.answer, task) for example in examples]
    lemma_of = {word.text: word.lemma for word in prober.vocabulary("en", task).words}
    for novelty in NOVELTIES:
        chosen = [AnswerFilter(MOST_ANSWERS, novelty).apply(answers[e.question]) for e in examples]
        rankings = [[lemma_of[answer.word] for answer in each] for each in chosen]
        measures = measure(rankings, expected)
        figures = {name: measures[name] for name in ("mrr", "p@10")}
        figures["commonness"] = fmean(a.commonness for each in chosen for a in each[:10])
        if task == "interpret":
            for word, top in product(COMMON_WORDS, TOPS):
                figures[f"{word}@{top}"] = fmean(word in each[:top] for each in rankings)
        print(task, f"novelty {novelty}:", *(f"{k} {v:.3f}" for k, v in figures.items()))


def report_ratings(prober: Prober, task: Task, rows: list[dict[str, str]]) -> None:
    """Every rated word is scored, however far down the ranking it is."""
    given, found = ("vehicle", "attribute") if task == "interpret" else ("attribute", "vehicle")
    vocabulary = prober.vocabulary("en", task)
    ensemble = prober.tuning("en", task).ensemble(prober.settings.simile_patterns)
    questions = [prober.question(task, row["tenor"], row[given], "en") for row in rows]
    scored = {
        (reading.question, each.word.lemma): (np.log10(each.probability), each.word.commonness)
        for reading in read(vocabulary, questions, ensemble)
        for each in rank(reading, ensemble, depth=None)
    }
    rated = [
        (*scored[question, row[found]], float(row["score"]))
        for question, row in zip(questions, rows, strict=True)
        if (question, row[found]) in scored
    ]
    likelihood, commonness, ratings = np.transpose(rated)
    for novelty in NOVELTIES:
        rho, p = spearmanr(likelihood - novelty * commonness, ratings)
        print(f"{task} novelty {novelty}: rho {rho:.2f}, p {p:.3f}, {len(rated)} of {len(rows)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("similes", type=Path)
    parser.add_argument("rated", type=Path)
    arguments = parser.parse_args()
    prober = Prober(Workspace({}, SILENT))
    examples = read_examples(arguments.similes, partial(prober.question, language="en"))
    rated = [row.cells for row in read_table(arguments.rated, ["task", *COLUMNS, "score"])]
    for task, label in zip(TASKS, ("SI", "SG"), strict=True):
        report_novelty(prober, task, [e for e in examples if e.question.task == task])
        report_ratings(prober, task, [row for row in rated if row["task"] == label])


if __name__ == "__main__":
    main()
