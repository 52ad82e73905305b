import json
from contextlib import contextmanager

import numpy as np
import pytest
from click.testing import CliRunner
from transformers import AutoTokenizer, BertConfig, BertModel, pipeline

from synograph import Progress, Synograph, SynographError
from synograph.cli.main import main
from synograph.models.cloze import Cloze
from synograph.models.encoder import SentenceEncoder
from synograph.models.masked_lm import MaskedLanguageModel
from synograph.models.training.loop import TrainableModel
from synograph.models.training.objectives import masking_objective
from synograph.models.training.plan import MaskedWord
from tests.similes.small_models import MODELS
from tests.training.texts import PHRASES, SENTENCES, SYNONYMS, TINY, conllu

HEADLESS = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "parsed.conllu").write_text(conllu(*PHRASES * 2))
    (tmp_path / "plain.txt").write_text("\n".join(SENTENCES))
    groups = (",".join([one, *others]) for one, others in SYNONYMS.items())
    (tmp_path / "synonyms.txt").write_text("\n".join(groups))


def ant(*corpus, progress=None, **options):
    options = {"model": TINY, "output": "out", "batch_size": 4, "epochs": 2, **options}
    training = Synograph(progress=progress or Progress()).training
    return training.ant(*corpus or ["parsed.conllu"], **options)


def synonyms(*corpus, synograph=None, **options):
    options = {"model": TINY, "output": "out", "lexicons": "synonyms.txt", "epochs": 1, **options}
    return (synograph or Synograph()).training.synonyms(*corpus, **options)


def test_ant_teaches_the_masked_words_to_a_model_that_can_be_probed(tmp_path):
    report = ant(learning_rate=1e-3, epochs=4)
    assert (report.examples, report.steps) == ({"adjective": 5, "noun": 5}, 12)
    assert not (tmp_path / "out/unfinished").exists()
    before, after = MaskedLanguageModel(TINY), MaskedLanguageModel("out")
    ((moss,),), cloze = before.pieces(["moss"]), Cloze("The velvety ", 1, ".")
    assert after.fill([cloze])[0][0, moss] > before.fill([cloze])[0][0, moss] + 2
    filled = pipeline("fill-mask", "out")("The velvety [MASK].")
    assert "moss" in [each["token_str"] for each in filled]


def test_every_piece_of_the_word_is_masked_and_nothing_else():
    trainable = TrainableModel(TINY)
    (example,) = masking_objective(
        trainable, [MaskedWord("noun", "A [MASK] cheetah!", 9, 16)]
    ).examples
    assert trainable.tokenizer.decode([example.ids[at] for at in example.positions]) == "cheetah"
    assert trainable.tokenizer.mask_token_id not in example.ids


def test_a_run_in_pieces_ends_with_the_weights_of_a_whole_one(tmp_path):
    class Interrupting(Progress):
        @contextmanager
        def task(self, title, total=None):
            steps = []

            def advance(amount):
                steps.append(amount)
                if title == "Training" and len(steps) == 3:
                    raise KeyboardInterrupt

            yield advance

    with pytest.raises(KeyboardInterrupt):
        ant(progress=Interrupting(), checkpoint_steps=2)
    with pytest.raises(SynographError, match="differs in: seed"):
        ant(seed=1)
    assert ant(max_steps=4).resumed_at == 2
    assert ant().resumed_at == 4
    ant(output="whole")
    ant(output="other", seed=1)
    pieces, whole, other = (
        (tmp_path / name / "model.safetensors").read_bytes() for name in ("out", "whole", "other")
    )
    assert [whole == pieces, whole == other] == [True, False]


@pytest.mark.parametrize(
    ("train", "text", "options", "message"),
    [
        (ant, conllu("old jug").replace("amod", "compound"), {}, "has an adjective that modifies"),
        (ant, conllu("old jug"), {"max_tokens": 6}, "too long"),
        (
            ant,
            conllu("old jug"),
            {"model": HEADLESS},
            "not trained",
        ),
        (ant, conllu("old jug"), {"output": "."}, "not empty"),
        (ant, conllu("old jug"), {"batch_size": 0}, "above 0"),
        (ant, conllu("old jug"), {"learning_rate": 1e30}, "diverged"),
        (synonyms, "\n", {}, "has no sentences"),
        (synonyms, "Nothing fits here.", {}, "has one of the synonyms"),
        (synonyms, "A car.", {"lexicons": ()}, "no store"),
        (synonyms, "A car.", {"lexicons": (), "synsets": False}, "no synonyms"),
        (synonyms, "A car.", {"token_level": False, "sentence_level": False}, "both off"),
    ],
)
def test_a_refusal_says_why_and_leaves_nothing(tmp_path, train, text, options, message):
    (tmp_path / "corpus").write_text(text)
    before = sorted(tmp_path.iterdir())
    with pytest.raises(SynographError, match=message):
        train("corpus", **options)
    assert sorted(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    ("switch", "examples"),
    [("--no-token-level", {"sentence": 6}), ("--no-sentence-level", {"token": 8})],
)
def test_each_level_can_be_switched_off(switch, examples):
    words = f"train synonyms plain.txt --model {TINY} --output out --lexicon synonyms.txt --json"
    result = CliRunner().invoke(main, [*words.split(), switch], catch_exceptions=False)
    assert json.loads(result.stdout)["examples"] == examples


def test_the_stores_synsets_are_learnt_with_or_without_their_expansions(example):
    def tokens(output, **options):
        options |= {"lexicons": (), "sentence_level": False, "max_steps": 1}
        return synonyms(synograph=example, output=output, **options).examples["token"]

    assert tokens("expanded") > tokens("observed", expansions=False) > 0


def test_a_chinese_model_without_a_head_comes_out_as_an_encoder(tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(MODELS["zh"])
    sizes = {"hidden_size": 24, "intermediate_size": 24, "num_hidden_layers": 1}
    BertModel(BertConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained("start")
    tokenizer.save_pretrained("start")
    (tmp_path / "zh.txt").write_text("他的妻子是医生。我们坐出租车回家。", encoding="utf-8")
    (tmp_path / "synonyms.txt").write_text("医生,大夫\n出租车,的士\n", encoding="utf-8")
    report = synonyms("zh.txt", model="start", epochs=20, learning_rate=1e-2)
    assert report.examples == {"token": 2, "sentence": 2}
    before, after = (SentenceEncoder(name, tmp_path)(["医生", "大夫"]) for name in ("start", "out"))
    assert np.linalg.norm(after[0] - after[1]) < 0.6 * np.linalg.norm(before[0] - before[1])
    with pytest.raises(SynographError, match="not trained as a masked"):
        MaskedLanguageModel("out")
