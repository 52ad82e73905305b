"""Put mining together with its vocabularies and its models, in a command or in a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from synograph.core.progress import Progress
from synograph.core.settings import Settings
from synograph.mining.grouping.clusters import Cluster
from synograph.mining.miner import Miner
from synograph.mining.options import BuildOptions
from synograph.mining.scoring.model import Scorer
from synograph.mining.sem4sap import Sem4sapMiner
from synograph.models.encoder import SentenceEncoder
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

    def miner(self, settings: Settings, progress: Progress, cluster: Cluster) -> Miner:
        models, place = self.options.mining_settings(), (settings.cache, progress, settings.device)
        wordnet = partial(load_wordnet, settings, progress)
        method = Sem4sapMiner if self.options.method == "sem4sap" else Miner
        return method(
            options=self.options,
            scorer=self.scorer,
            lexicons=self.lexicons,
            dictionary=lambda: english_dictionary(wordnet()),
            standards=StandardNames(settings.cache, lambda: all_names(wordnet()), progress),
            english=SentenceEncoder(models.encoder, *place),
            multilingual=SentenceEncoder(models.multilingual_encoder, *place),
            model_identities=(*map(model_identity, (models.encoder, models.multilingual_encoder)),),
            cluster=cluster,
        )
