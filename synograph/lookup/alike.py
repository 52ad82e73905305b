"""Suggest properties to pool."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from synograph.core.errors import ModelError
from synograph.graph import entities, properties
from synograph.graph.database import Database
from synograph.mining.options import MiningSettings
from synograph.models.encoder import SentenceEncoder
from synograph.workspace import Workspace

if TYPE_CHECKING:
    from synograph.mining.alike import Profile

MAX_PROPERTIES = 500  # the commonest are compared
VALUES_COMPARED = 2000  # the commonest of each
FACTS_COMPARED = 1_000_000  # beyond this, only a sample of the entities is read


@dataclass(frozen=True)
class Alike:
    properties: list[str]  # IRIs, the one with most facts first
    score: float  # from 0 to 1


def find_alike(workspace: Workspace) -> list[Alike]:
    from synograph.mining import alike  # late: scipy would slow every command

    database = workspace.database()
    profiles = read_profiles(database)
    if len(profiles) < 2:
        return []
    try:
        pairs, weights = alike.weigh_pairs(profiles, name_encoder(workspace)), alike.WEIGHTS
    except ModelError as error:
        workspace.progress.note(f"Names are compared by their spelling alone. {error}")
        pairs, weights = alike.weigh_pairs(profiles, None), alike.WEIGHTS_WITHOUT_ENCODER
    return [Alike(*each) for each in alike.group_alike(profiles, pairs, weights)]


def name_encoder(workspace: Workspace) -> SentenceEncoder:
    model = workspace.read(MiningSettings).multilingual_encoder
    return SentenceEncoder(
        model, workspace.settings.cache, workspace.progress, workspace.settings.device
    )


def read_profiles(database: Database) -> list["Profile"]:
    from synograph.mining.alike import Profile

    everything, _ = properties.page(database, None, None, "")
    chosen = sorted(everything, key=lambda each: -each.triples)[:MAX_PROPERTIES]
    step = 1 + sum(each.triples for each in chosen) // FACTS_COMPARED
    profiles = []
    for property in chosen:
        values = entities.sampled(database, property.iri, step)
        facts = [(node, hash(text.casefold())) for text, _, nodes in values for node in nodes]
        commonest = sorted(((text, count) for text, count, _ in values), key=lambda v: (-v[1], v))
        sample = np.array(facts, np.int64).reshape(-1, 2)
        profiles.append(Profile(property.iri, property.name, commonest[:VALUES_COMPARED], sample))
    return profiles
