"""Training in the Python API."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, fields
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from synograph.core.digests import digest
from synograph.core.errors import InputError
from synograph.models.output_cache import model_identity
from synograph.models.training.loop import Objective, TrainableModel, train
from synograph.models.training.objectives import boosting_objective, masking_objective
from synograph.models.training.plan import (
    DEFAULT_PARSER,
    MOST_MASKS,
    Boosting,
    MaskedWord,
    Pair,
    Schedule,
    TrainingReport,
)
from synograph.training.corpus import is_conllu
from synograph.training.examples import Examples
from synograph.training.folder import OutputFolder
from synograph.training.synonyms import Sources, gather_synonyms
from synograph.workspace import Workspace

File = str | PathLike[str]
T = TypeVar("T", Boosting, Sources)


class Training:
    """`Synograph.training`. Each method writes a Hugging Face folder at `output`.

    A corpus is plain text or CoNLL-U. `options` are those of the command, with underscores:
    `max_steps=100`. After an interruption, the same call goes on from the last checkpoint.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._progress = workspace.progress

    def ant(
        self,
        *corpus: File,
        model: File,
        output: File,
        parser: str = DEFAULT_PARSER,
        most_masks: int = MOST_MASKS,
        **options: Any,
    ) -> TrainingReport:
        """The simile paper's adjective-noun mask training."""
        if most_masks < 1:
            raise InputError(f"The option most_masks must be above 0, not {most_masks}.")
        schedule, paths = Schedule(**options), list(map(Path, corpus))
        method = {"method": "ant", "parser": parser, "most_masks": most_masks}
        folder = _output(output, model, paths, schedule, method)
        with folder.claimed():
            trainable = TrainableModel(str(model), self._progress)
            if not trainable.fills_masks:
                raise InputError(f"The model {model} was not trained as a masked language model.")
            examples = Examples(trainable, paths, schedule, self._progress)
            words = folder.examples(MaskedWord, lambda: examples.masked_words(parser, most_masks))
            return self._train(
                trainable, masking_objective(trainable, words), words, schedule, folder
            )

    def synonyms(self, *corpus: File, model: File, output: File, **options: Any) -> TrainingReport:
        """Synonym-aware pretraining, on the store's synsets and on `lexicons`."""
        for name in ("lexicons", "properties"):  # a lone one is not a sequence of its letters
            if isinstance(options.get(name), str | PathLike):
                options[name] = [options[name]]
        boosting, sources = _take(Boosting, options), _take(Sources, options)
        schedule, paths = Schedule(**options), list(map(Path, corpus))
        synonyms = gather_synonyms(self._workspace, sources)
        method = {"method": "synonyms", "synonyms": digest(synonyms), **asdict(boosting)}
        folder = _output(output, model, paths, schedule, method)
        with folder.claimed():
            trainable = TrainableModel(str(model), self._progress)
            examples = Examples(trainable, paths, schedule, self._progress)
            pairs = folder.examples(Pair, lambda: examples.pairs(synonyms, boosting))
            objective = boosting_objective(trainable, pairs, boosting)
            return self._train(trainable, objective, pairs, schedule, folder)

    def _train(
        self,
        trainable: TrainableModel,
        objective: Objective[Any],
        examples: Sequence[MaskedWord | Pair],
        schedule: Schedule,
        folder: OutputFolder,
    ) -> TrainingReport:
        kinds: dict[str, int] = dict(Counter(example.kind for example in examples))
        self._progress.note("Examples: " + ", ".join(f"{n:,} {kind}" for kind, n in kinds.items()))
        taken = train(trainable.network, objective, schedule, folder.unfinished, self._progress)
        trainable.save(folder.path)
        planned = schedule.steps(len(examples))
        if taken.stop == planned:
            folder.finish()
        return TrainingReport(str(folder.path), kinds, taken.start, taken.stop, planned)


def _take(group: type[T], options: dict[str, Any]) -> T:
    names = {field.name for field in fields(group)} & options.keys()
    return group(**{name: options.pop(name) for name in names})


def _output(
    output: File, model: File, corpus: list[Path], schedule: Schedule, method: dict[str, Any]
) -> OutputFolder:
    files = [(path.name, is_conllu(path), path.stat().st_size) for path in corpus]
    run = {**method, "model": model_identity(str(model)), "corpus": files, **asdict(schedule)}
    del run["max_steps"], run["checkpoint_steps"]  # neither changes what a step does
    return OutputFolder(Path(output).expanduser(), run)
