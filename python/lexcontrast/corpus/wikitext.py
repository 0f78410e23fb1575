"""The prose of a page of MediaWiki markup."""

import re
from collections.abc import Collection

from lexcontrast.errors import needs_extra

with needs_extra("wikipedia"):
    import mwparserfromhell

# The parser's time goes on building a node for each piece of markup. These patterns settle the
# plain cases, which are nearly all, and leave it the rest.
_COMMENT = re.compile(r"<!--(?:[^<-]++|-(?!->)|<(?!!--))*+-->")
_REFERENCE = re.compile(r"<ref\b[^<>]*+(?:(?<=/)>|>(?:[^<]++|<(?!/?ref\b))*+</ref>)")
_TABLE = re.compile(r"\n\{\|.*+(?:\n(?!\{\||\|\}).*+)*+\n\|\}")
_INNERMOST_TEMPLATE = re.compile(r"\{\{[^{}]*+\}\}")
_TEMPLATE_DEPTH = 4
_PLAIN_LINK = re.compile(r"\[\[(?:[^][|:]++\|)?([^][|:]++)\]\]")
_PREFIXED_LINK = re.compile(r"\[\[([^][|:\n]*+:[^][|\n]*+)(?:\|([^][]*+))?\]\]")
# Such as `fr`, `zh-min-nan` and `wikt`. An article's title starts with a capital or a digit.
_WIKI_PREFIX = re.compile(r"[a-z][a-z-]*")
# A dump does not list its namespaces' other names, such as `Bild`, so the file's name must tell.
_MEDIA_FILE = re.compile(
    r"\.(jpe?g|png|gif|svg|tiff?|webp|xcf|pdf|djvu|og[gav]|webm|wav|flac|mp3|midi?)\s*$", re.I
)
_HEADING = re.compile(r"(\n)=++([^=\n]++)=++")
_LIST_MARK = re.compile(r"\n[*#:;]+")
_INLINE_TAG = re.compile(r"</?(?:su[bp]|small|big)>")

_NOT_PROSE = {"ref", "table", "gallery", "math", "timeline", "imagemap", "syntaxhighlight"}
# Apart, since a pattern that starts with one fixed character is found several times as fast.
_EMPHASIS, _SWITCH = re.compile("''+"), re.compile("__[A-Z]+__")


def prose(markup: str, hidden_namespaces: Collection[str]) -> str:
    """Without templates, tables, references, and links into `hidden_namespaces` or other wikis."""

    def is_hidden(title: str, label: object) -> bool:
        prefix, colon, rest = title.strip().partition(":")
        if not colon or not prefix:
            return False
        is_other_wiki = not label and _WIKI_PREFIX.fullmatch(prefix) and not rest.startswith(" ")
        is_hidden_kind = prefix.strip().lower() in hidden_namespaces or _MEDIA_FILE.search(rest)
        return bool(is_other_wiki or is_hidden_kind)

    def shown(link: re.Match[str]) -> str:
        return "" if is_hidden(*link.groups()) else link[2] or link[1].lstrip(":")

    markup = _COMMENT.sub("", markup)
    for _ in range(_TEMPLATE_DEPTH):
        markup = _INNERMOST_TEMPLATE.sub("", markup)
    markup = _TABLE.sub("\n", _REFERENCE.sub("", markup))
    markup = _INLINE_TAG.sub("", _LIST_MARK.sub("\n", markup))
    for keeping_its_groups in _PLAIN_LINK, _HEADING:
        markup = "".join(keeping_its_groups.split(markup))
    markup = _PREFIXED_LINK.sub(shown, markup)

    code = mwparserfromhell.parse(markup, skip_style_tags=True)
    # Emptied in place: removing a node searches the whole article each time.
    for node in code.filter():
        if isinstance(node, mwparserfromhell.nodes.Wikilink):
            if is_hidden(str(node.title), node.text):
                node.text = ""
        elif isinstance(node, mwparserfromhell.nodes.Tag) and str(node.tag) in _NOT_PROSE:
            node.contents = ""
    return _SWITCH.sub("", _EMPHASIS.sub("", code.strip_code()))
