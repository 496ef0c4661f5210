"""What a person does on a live page, and what every page must be."""

import re
from functools import cache
from importlib.resources import files

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
# A tick box is reached by its label, and a fighter by their whole card.
_TOO_SMALL = """() => [...document.querySelectorAll(
    "button, summary, select, input:not([type=hidden]), nav a")]
  .map((control) => control.closest("label, .seat") ?? control)
  .filter((target) => target.checkVisibility())
  .filter(({offsetWidth, offsetHeight}) => Math.min(offsetWidth, offsetHeight) < 44)
  .map((target) => target.outerHTML)"""
_SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes}) => [id, nodes[0].html, nodes[0].failureSummary])"""
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .some((box) => box.scrollWidth > box.clientWidth)"""


def press(where, name):
    where.get_by_role("button", name=re.compile(f"^{name}")).first.click()


def opens(page, name):
    """Presses a button, and gives the dialog that it opens."""
    press(page, name)
    (dialog := page.get_by_role("dialog")).wait_for()
    return dialog


def send(dialog, button="Valider"):
    press(dialog, button)
    dialog.wait_for(state="hidden")


def latest(page):
    return page.locator("#log > li").first


@cache
def _axe():
    return (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")


def assert_usable(page):
    """No serious finding from axe-core, no small target, and no scrolling sideways."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(_axe())
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    faults = [*page.evaluate(_SERIOUS), *page.evaluate(_TOO_SMALL)]
    assert not faults, faults
    assert not page.evaluate(_TOO_WIDE), "it scrolls sideways"
