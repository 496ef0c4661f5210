"""The HTML of a Foundry message, of which players may see only a part."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

_PARSER = etree.HTMLParser(encoding="utf-8", huge_tree=True)
_UNSEEN_CLASSES = {"gm-only", "gm-visible", "gmonly", "hidden"}
_UNDISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def parse_html(text: str) -> Any:
    return etree.fromstring(f"<div>{text}</div>".encode(errors="replace"), _PARSER)


def classes_of(element: Any) -> set[str]:
    return set(element.get("class", "").split())


def with_class(element: Any, name: str) -> list[Any]:
    return [e for e in element.iter(etree.Element) if name in classes_of(e)]


def is_secret(element: Any) -> bool:
    """Whether Foundry keeps this very element from some player, as with `gm`, `owner` or `none`."""
    classes = classes_of(element)
    is_section = "secret" in classes and "revealed" not in classes
    return is_section or element.get("data-visibility", "all").strip().lower() not in ("all", "")


def _is_unseen(element: Any) -> bool:
    undisplayed = "hidden" in element.attrib or _UNDISPLAYED.search(element.get("style", ""))
    return bool(is_secret(element) or undisplayed or classes_of(element) & _UNSEEN_CLASSES)


def hides_roll(element: Any) -> bool:
    """A roll's own details are folded away for everyone, so within it only a secret counts."""
    around = (element, *element.iterancestors())
    return any(map(_is_unseen, around)) or any(map(is_secret, element.iter(etree.Element)))


def public_text(html: str) -> tuple[str, bool]:
    """What every player reads of it, and whether there was more."""
    if "<" not in html and "&" not in html:
        return html, False
    withheld = False

    def parts(element: Any) -> Iterator[str]:
        nonlocal withheld
        if not isinstance(element.tag, str) or element.tag in ("script", "style"):
            return
        if _is_unseen(element):
            withheld = withheld or bool("".join(element.itertext()).strip())
            return
        yield element.text or ""
        for child in element:
            yield from parts(child)
            yield child.tail or ""

    return " ".join(parts(parse_html(html))), withheld
