"""Put mining together with its vocabularies and its models, in a command or in a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from synograph.core.progress import Progress
from synograph.core.settings import Settings
from synograph.mining.analysis import Models
from synograph.mining.grouping.clusters import Cluster
from synograph.mining.miner import Miner
from synograph.mining.options import BuildOptions
from synograph.mining.scoring.model import Scorer
from synograph.models.encoder import SentenceEncoder
from synograph.models.entailment import EntailmentModel
from synograph.models.output_cache import model_identity
from synograph.text.dictionary import english_dictionary
from synograph.text.lexicon import Lexicon
from synograph.text.standard_names import StandardNames
from synograph.text.standards import all_names
from synograph.text.wordnet import load_wordnet


@dataclass(frozen=True)
class MinerConfig:
    """What the user chose, with the contents of its files, so that it can travel to a worker."""

    options: BuildOptions
    scorer: Scorer
    lexicons: Sequence[Lexicon]

    def miner(
        self,
        settings: Settings,
        progress: Progress,
        cluster: Cluster,
    ) -> Miner:
        models, place = self.options.mining_settings(), (settings.cache, progress)
        entail = EntailmentModel(models.entailment_model, *place)
        budget = models.entailment_budget
        names = (models.encoder, models.multilingual_encoder, models.entailment_model)
        wordnet = partial(load_wordnet, settings, progress)
        return Miner(
            options=self.options,
            scorer=self.scorer,
            lexicons=self.lexicons,
            dictionary=lambda: english_dictionary(wordnet()),
            standards=StandardNames(settings.cache, lambda: all_names(wordnet()), progress),
            english=Models(SentenceEncoder(models.encoder, *place), entail, budget),
            multilingual=Models(SentenceEncoder(models.multilingual_encoder, *place), None, 0),
            model_identities=(budget, *map(model_identity, names)),
            cluster=cluster,
        )
