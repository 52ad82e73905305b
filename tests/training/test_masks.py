from collections import Counter
from importlib.util import find_spec
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.core.errors import InputError, ModelError
from synograph.models.training.plan import DEFAULT_PARSER, MaskedWord
from synograph.training.corpus import Parse, Parser, read_conllu
from synograph.training.examples import choose_masks

CONTRACTED = """1-2 Ann's _ _ _ _ _ _ _ _
1 Ann _ PROPN _ _ 5 nmod:poss _ _
2 's _ PART _ _ 1 case _ _
3 old _ ADJ _ _ 5 amod _ _
4 cracked _ VERB _ _ 5 amod _ _
4.1 was _ AUX _ _ _ _ 5:cop _
5 jug _ NOUN _ _ 0 root _ SpaceAfter=No
6 ! _ PUNCT _ _ 5 punct _ _
""".replace(" ", "\t")


def ends(parse):
    return [(end.kind, end.word) for end in parse.ends]


def test_conllu_gives_the_written_sentence_and_the_ends_of_its_amod_arcs(tmp_path):
    (tmp_path / "one.conllu").write_text(CONTRACTED)
    (parse,) = read_conllu(tmp_path / "one.conllu")
    assert parse.text == "Ann's old cracked jug!"
    assert ends(parse) == [("adjective", "old"), ("noun", "jug")]


@pytest.mark.parametrize("line", ["1\tcut\tshort", "plain words", "x" + "\t_" * 9])
def test_broken_conllu_is_refused_with_its_line(tmp_path, line):
    (tmp_path / "bad.conllu").write_text(f"{CONTRACTED}\n{line}\n")
    with pytest.raises(InputError, match="line 10"):
        list(read_conllu(tmp_path / "bad.conllu"))


@pytest.mark.skipif(
    not find_spec(DEFAULT_PARSER),
    reason=f"needs `python -m spacy download {DEFAULT_PARSER}`",
)
def test_plain_text_is_parsed():
    modified, plain = Parser(DEFAULT_PARSER)(["She picked a thorny rose.", "The rose is red."])
    assert ends(modified) == [("adjective", "thorny"), ("noun", "rose")]
    assert ends(plain) == []


def test_a_missing_parser_says_how_to_get_it():
    with pytest.raises(ModelError, match="spacy download xx_absent"):
        Parser("xx_absent")


@given(st.lists(st.lists(st.sampled_from("aAbcd"), max_size=3)), st.integers(1, 5), st.randoms())
def test_a_word_is_masked_up_to_the_cap_and_no_sentence_is_wasted(sentences, most, random):
    parses = [
        Parse("", [MaskedWord("noun", f"{word}{number}", 0, 1) for word in words])
        for number, words in enumerate(sentences)
    ]
    masks = list(choose_masks(parses, most, random))
    counts = Counter(mask.word.lower() for mask in masks)
    assert max(counts.values(), default=0) <= most
    used = [int(mask.text[1:]) for mask in masks]
    assert len(used) == len(set(used))
    unused = (words for number, words in enumerate(sentences) if number not in used)
    assert all(counts[word.lower()] == most for words in unused for word in words)


def test_the_word_masked_least_goes_first():
    both = [MaskedWord("adjective", "old jug", 0, 3), MaskedWord("noun", "old jug", 4, 7)]
    masks = choose_masks([Parse("old jug", both)] * 4, 5, Random(0))
    assert Counter(mask.word for mask in masks) == {"old": 2, "jug": 2}
