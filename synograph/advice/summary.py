"""What asking cost and came to, in words."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from synograph.core.words import plural

if TYPE_CHECKING:
    from synograph.advice.answers import Tokens
    from synograph.advice.ask import AdviceReport
    from synograph.advice.ledger import Adviser

MAX_FAULTS_SHOWN = 5


def describe_asking(report: "AdviceReport", *, dry_run: bool, run: str) -> Iterator[str]:
    model, requests = report.adviser.model, plural(report.requests, "request")
    if not (report.requests or report.left):
        yield f"There is nothing new to ask {model}."
    elif dry_run:
        yield (
            f"Asking {model} would take {requests} and about {describe_tokens(report.tokens)}, "
            "and then about as many again to confirm its answers. None was sent."
        )
    else:
        yield f"Asked {model}: {requests}, {describe_tokens(report.tokens)}."
    yield from describe_faults(report.faults, "request")
    if report.set_aside:
        yield f"Set aside {plural(report.set_aside, 'answer')} that failed the checks."
    if report.left:
        budget = "" if report.faults or report.set_aside else ", over --adviser-budget"
        verb = "would be left" if dry_run else "left"
        yield f"{plural(report.left, 'question')} {verb} for the next {run}{budget}."
    if report.adviser.answers or report.adviser.grade:
        yield describe_standing(report.adviser)


def describe_standing(adviser: "Adviser") -> str:
    model, grade = adviser.model, adviser.grade
    marks = grade and (
        f"it found {grade.found} of {grade.pairs} pairs of synonyms, "
        f"and joined {plural(grade.wrong, 'wrong pair')}"
    )
    distrust = "Its answers are only suggestions; --no-adviser-exam trusts them."
    return {
        "passed": f"{model} passed the exam: {marks}.",
        "waived": f"{model} is trusted without passing the exam.",
        "failed": f"{model} failed the exam: {marks}. {distrust}",
        "unexamined": f"{model} has not finished the exam. {distrust}",
    }[adviser.standing]


def describe_faults(faults: Mapping[str, int], noun: str) -> Iterator[str]:
    for cause, count in list(faults.items())[:MAX_FAULTS_SHOWN]:
        yield f"{plural(count, noun)} failed: {cause.rstrip('.')}."
    if others := sum(list(faults.values())[MAX_FAULTS_SHOWN:]):
        yield f"{plural(others, noun)} failed for other reasons, which --json lists."


def describe_tokens(tokens: "Tokens") -> str:
    return f"{tokens.sent:,} tokens in and {tokens.received:,} out"
