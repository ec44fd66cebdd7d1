"""Making plain JSON of what people paste, with every value left at its line and column."""

import io
import re
from collections.abc import Iterator

_WEB_SPACES = "\xa0\u200b\u202f"
_FENCE = re.compile(r"^ *```\w*$", re.MULTILINE)
# Most files have none of these, and need not be taken apart. The slashes of a URL are no comment.
_SIGN_OF_PASTING = re.compile(rf"[#`{_WEB_SPACES}]|/\*|//(?<![a-z]://)|,\s*+[\]}}]")


def plain_json(text: str, most_objects: float) -> str:
    """`text` with spaces in place of comments, trailing commas, a web page's spaces and Markdown's fences.

    This is slow, so it breaks off inside an object that is found to hold more than `most_objects` others.
    """
    if not _SIGN_OF_PASTING.search(text):
        return text
    plain, held_comma, last = io.StringIO(), "", ""
    depth = inner_objects = 0
    for token in tokens(_FENCE.sub("", text)):
        if inner_objects > most_objects:
            break
        depth += (token == "{") - (token == "}")
        inner_objects = inner_objects + (token == "}") if depth > 0 else 0
        if held_comma and token.isspace():
            held_comma += token
            continue
        plain.write(held_comma.replace(",", " ") if token in ("]", "}") else held_comma)
        held_comma = token if token == "," and last not in ("[", "{", ",") else ""
        plain.write("" if held_comma else token)
        last = last if token.isspace() else token
    return plain.getvalue() + held_comma


def tokens(text: str) -> Iterator[str]:
    """Each string, number, bracket and so on. What is to be ignored comes as spaces."""
    # It is slow to import, and few files need it.
    from pygments.lexers.data import JsonLexer
    from pygments.token import Comment, Punctuation

    comments, strays = {Comment.Single, Comment.Multiline}, {"#", *_WEB_SPACES}
    # The lexer knows no comment that starts with #, so each # is given the slashes that it does know.
    for _, kind, lexed in JsonLexer().get_tokens_unprocessed(text.replace("#", "#//")):
        token = lexed.replace("#//", "#")
        if kind in comments or token in strays:
            yield re.sub(".", " ", token)
        elif kind is Punctuation:
            yield from token
        else:
            yield token
