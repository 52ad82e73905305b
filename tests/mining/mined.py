"""Mine counts of texts with the product's own miner, without publishing."""

from synograph.core.properties import PropertyName
from synograph.core.synsets import Value
from synograph.mining.options import BuildOptions

MATERIALS = ["Brick", "Slate", "Timber", "Marble", "Steel", "Copper"]
# A messy property, in which alike words are most readily taken for one.
MESSY = {form: count for each in MATERIALS for form, count in ((each, 30), (each.lower(), 1))}


def values_of(texts, language=""):
    """Of a list, each text is much commoner than the next."""
    if not isinstance(texts, dict):
        texts = {text: 5 ** min(rank, 6) for rank, text in enumerate(reversed(texts))}
    return [Value(text, text, count, language) for text, count in texts.items()]


class AnalysedTexts:
    def __init__(self, miner, texts, name="kind", language=""):
        (self.analysis,) = miner.analyse(PropertyName(name, name), values_of(texts, language))
        self.merged = {
            frozenset(value.text for value in node.values)
            for node in self.analysis.nodes
            if len(node.values) > 1
        }

    def node(self, text):
        return self.analysis.nodes[self.analysis.positions[text]]

    def veto(self, one, other):
        return self.analysis.vetoes(self.node(one), self.node(other))

    def reasons(self, text):
        links = self.analysis.rewriter.links
        return {reason for link in links if link.source == text for reason in link.reasons}


class MinedTexts:
    def __init__(self, workspace, texts, name="kind", fast=True, **options):
        values = texts if isinstance(next(iter(texts)), Value) else values_of(texts)
        mined = workspace.miner(BuildOptions(fast=fast, **options)).mine(
            PropertyName(name, name), values
        )
        self.groups, self.links = mined.groups, mined.links

    def group(self, text):
        return next(each for each in self.groups if text in (m.text for m in each.members))

    def together(self, *texts):
        return all(self.group(text) is self.group(texts[0]) for text in texts)

    def reasons(self, text):
        return {reason for link in self.links if link.source == text for reason in link.reasons}

    def expressions(self, text):
        return {expression.text for expression in self.group(text).expressions}
