"""Folds a long line between its words, where a terminal would cut it anywhere."""

import re
from textwrap import wrap

# French sets a space beside some marks, and no line may begin with one of those.
_BOUND = re.compile(" (?=[:;!?»%])|(?<=«) ")
_NO_BREAK = "\0"
_LABEL = re.compile(r"\[[^\]]+\] | *")


def wrapped(text: str, width: int) -> list[str]:
    """Later lines stand under the first one's text, past an entry's number."""
    if len(text) <= width:
        return [text]
    label = _LABEL.match(text)
    indent = " " * min(label.end() if label else 0, width // 4)
    bound = _BOUND.sub(_NO_BREAK, text)
    # A link or a seal stays whole, to be copied.
    lines = wrap(
        bound, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return [line.replace(_NO_BREAK, " ") for line in lines]
