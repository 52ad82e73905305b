"""What surrounds a value's own text: wiki and HTML markup, and the damage done by copying it."""

import html

import regex

# Only these are tags, and most only in pairs: the <String> of List<String> is part of the text.
_INLINE = "a|abbr|b|big|center|cite|code|em|font|i|nowiki|s|small|span|strong|sub|sup|tt|u"
_BLOCK = "div|h[1-6]|li|ol|p|td|th|tr|ul"
_ATTRIBUTES = r"\s[^<>]*=[^<>]*"
_MARKUP = regex.compile(
    rf"""
    (?P<gap>
        <!--.*?--> | <ref\b[^<>]*(?<!/)>.*?</ref> | \{{\{{\#tag:ref.*?(?:\}}\}}|$)       # notes
        | \{{\{{\s* (?:citation\ needed|cn|efn|sfn|flag\ ?icon) \s*(?:\|[^{{}}]*)? \}}\}}
        | \[\[(?:file|image):[^\[\]]*\]\] | \b(?:file|image):[^|]+\.\w{{3,4}}\|\d+px     # pictures
        | </?(?:br|hr|img|ref)(?:{_ATTRIBUTES})?\s*/?>
        | <(?P<block>{_BLOCK})(?:{_ATTRIBUTES}>|>(?=.*</(?P=block)>)) | </(?:{_BLOCK})>
        | ^\s*[*•·]\s+(?=[\p{{L}}\[{{])                                                  # a bullet
    )
    | <(?P<tag>{_INLINE})(?:{_ATTRIBUTES}>|>(?=.*</(?P=tag)>)) | </(?:{_INLINE})>
    | (?-i:<small>|<nowiki\s*/?>)
    | \[\[(?:[^\[\]|]*\|)?(?=[^\[\]]*\p{{L}})(?P<kept>[^\[\]]*)\]\]                      # a link
    | (?<!\d)'{{2,}}(?P<kept>.+?)'{{2,}}
    | \|\s*\d+px(?=\}}\}})
    """,
    regex.VERBOSE | regex.IGNORECASE | regex.DOTALL,
)
_MAY_HAVE_MARKUP = regex.compile(r"[<\[{|&*•·]|''")
_ENTITY = regex.compile(r"&#?\w+;")  # without the semicolon, Q&notes would have a ¬
# Not the joiners, on which Persian spelling and emoji depend.
_INVISIBLE = regex.compile(r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Template braces, and punctuation left at either end. Not a sign, a star, nor U.S.'s dot.
_DEBRIS = regex.compile(
    r"^(?:[•·:;,|/\s]|[-–#](?=\s+\D))+|\{\{|\}\}|(?:[:;,|/\s]|(?<=\p{Ll}{5})\.)+$"
)
_WRAPPED = regex.compile(r"""\(+([^()]+)\)+|"([^"]+)"|“([^”]+)”""")
MAX_READ_LENGTH = 300


def without_markup(text: str) -> str:
    """A text that has none comes back as it is."""
    if not _MAY_HAVE_MARKUP.search(text):
        return text
    bare = _MARKUP.sub(_rendered, _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    return text if bare == text else " ".join(bare.split())


def _rendered(markup: regex.Match[str]) -> str:
    return " " if markup["gap"] else without_markup(markup["kept"] or "")


def repaired(text: str) -> str:
    """Without wrong decoding (CafÃ©), invisible characters, or any spaces but single plain ones."""
    if not text.isascii():
        from ftfy import fix_encoding  # late: most look-ups are ASCII

        text = _INVISIBLE.sub("", fix_encoding(text))
    return " ".join(text.split())


def readable(text: str) -> str:
    """Also without stray punctuation. That may be part of the value, so no label is made so."""
    text = text[: 10 * MAX_READ_LENGTH]
    bare = _DEBRIS.sub("", repaired(without_markup(text)))
    if wrapped := _WRAPPED.fullmatch(bare):
        bare = wrapped[wrapped.lastindex or 0]
    return (bare.strip() or text)[:MAX_READ_LENGTH]
