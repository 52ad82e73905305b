"""Plant typing errors in the cells of a column, so that the right value of each is known."""

from collections import Counter
from random import Random
from string import ascii_lowercase

from benchmarks.mining.columns import Column, column_of


def mistyped(text: str, random: Random) -> str:
    """With one letter replaced, dropped, added, or swapped with the next."""
    at = random.choice([at for at, each in enumerate(text) if each.isalpha()])
    letter = random.choice(ascii_lowercase)
    letter = letter.upper() if text.isupper() else letter
    before, own, after = text[:at], text[at], text[at + 1 :]
    edits = (letter + after, after, own + letter + after, after[:1] + own + after[1:])
    return before + random.choice(edits)


def plant(column: Column, share: float) -> Column:
    """A typo is in the group of its original, and is never another of the column's values."""
    random = Random(f"{column.property.iri} {share}")
    counts = {each.text: each.count for each in column.values}
    cells: Counter[tuple[str, str]] = Counter()
    for text, _, (group, _) in column.labelled:
        wrong = sum(random.random() < share for _ in range(counts[text]))
        typos = (mistyped(text, random) for _ in range(wrong * any(map(str.isalpha, text))))
        own = Counter((typo, group) for typo in typos if typo.strip() and typo not in counts)
        cells += own + Counter({(text, group): counts[text] - own.total()})
    name, language = column.property.iri, column.values[0].language
    return column_of(name, column.data_set, "planted", cells, language)
