"""What some tests need of the machine. CI has it all, so there a missing program is a failure."""

import os
import shutil
from contextlib import contextmanager

import pytest


def lacking(reason):
    (pytest.fail if os.environ.get("EDAD_NO_SKIP") else pytest.skip)(reason)


@contextmanager
def chromium():
    """A Playwright browser, on the Chromium that is installed."""
    names = (os.environ.get("EDAD_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, (shutil.which(name) for name in names if name)), None)
    if path is None:
        lacking("no Chromium on PATH or in EDAD_CHROMIUM, so pages cannot be tried in a browser")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()
