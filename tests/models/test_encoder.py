import random

import numpy as np

from synograph.mining.options import MiningSettings
from synograph.models.encoder import BATCH_SIZE, SentenceEncoder


def test_a_text_gets_its_own_row_among_texts_of_other_lengths(tmp_path):
    draw, words = random.Random(0), ["grass", "x-7/b", "医生", "concrete", "paved"]
    texts = [" ".join(draw.choices(words, k=draw.randint(0, 30))) for _ in range(3 * BATCH_SIZE)]
    name = MiningSettings().encoder
    together, alone = (SentenceEncoder(name, tmp_path / cache) for cache in ("one", "other"))
    np.testing.assert_allclose(together(texts), [alone([text])[0] for text in texts], atol=1e-3)
