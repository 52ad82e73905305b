"""Training in the Python API."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

from more_itertools import always_iterable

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


class ScheduleArguments(TypedDict, total=False):
    """The options of the training loop, as `synograph train` has them."""

    epochs: int
    batch_size: int
    learning_rate: float
    max_tokens: int
    seed: int
    max_steps: int | None
    checkpoint_steps: int


class Training:
    """`Synograph.training`. Each method writes a Hugging Face folder at `output`.

    A corpus is plain text or CoNLL-U. `ScheduleArguments` lists the options of the loop. After
    an interruption, the same call goes on from the last checkpoint.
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
        **options: Unpack[ScheduleArguments],
    ) -> TrainingReport:
        """Train on masked adjectives and nouns, as the simile paper does.

        >>> graph.training.ant("book.txt", model="bert-base-uncased", output="ant", epochs=1)
        """
        if most_masks < 1:
            raise InputError(f"The option most_masks must be above 0, not {most_masks}.")
        schedule, paths = Schedule(**options), list(map(Path, corpus))
        method = {"method": "ant", "parser": parser, "most_masks": most_masks}
        folder = _output(output, model, paths, schedule, method)
        with folder.claimed():
            trainable = TrainableModel(str(model), self._progress, self._workspace.settings.device)
            if not trainable.fills_masks:
                raise InputError(f"The model {model} was not trained as a masked language model.")
            examples = Examples(trainable, paths, schedule, self._progress)
            words = folder.examples(MaskedWord, lambda: examples.masked_words(parser, most_masks))
            return self._train(
                trainable, masking_objective(trainable, words), words, schedule, folder
            )

    def synonyms(
        self,
        *corpus: File,
        model: File,
        output: File,
        synsets: bool = True,
        properties: Sequence[str] = (),
        expansions: bool = True,
        lexicons: Sequence[File] = (),
        wordnet: bool = False,
        token_level: bool = True,
        sentence_level: bool = True,
        hold_commonest: bool = True,
        stop_at: float = Boosting.stop_at,
        **options: Unpack[ScheduleArguments],
    ) -> TrainingReport:
        """Pull the embeddings of synonyms together, alone and in the corpus's sentences.

        >>> graph.training.synonyms(model="roberta-base", output="encoder", wordnet=True)
        """
        boosting = Boosting(token_level, sentence_level, hold_commonest, stop_at)
        # A lone name or file is one, and not a sequence of its letters.
        names, files = list(always_iterable(properties)), list(always_iterable(lexicons))
        sources = Sources(synsets, names, expansions, files, wordnet)
        schedule, paths = Schedule(**options), list(map(Path, corpus))
        synonyms = gather_synonyms(self._workspace, sources)
        method = {"method": "synonyms", "synonyms": digest(synonyms), **asdict(boosting)}
        folder = _output(output, model, paths, schedule, method)
        with folder.claimed():
            trainable = TrainableModel(str(model), self._progress, self._workspace.settings.device)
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


def _output(
    output: File, model: File, corpus: list[Path], schedule: Schedule, method: dict[str, Any]
) -> OutputFolder:
    files = [(path.name, is_conllu(path), path.stat().st_size) for path in corpus]
    run = {**method, "model": model_identity(str(model)), "corpus": files, **asdict(schedule)}
    del run["max_steps"], run["checkpoint_steps"]  # neither changes what a step does
    return OutputFolder(Path(output).expanduser(), run)
