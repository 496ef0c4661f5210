"""Takes the manual's pictures, in both languages, from the example adventure: `make pictures`."""

import io
import os
import sys
import tomllib
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

HERE = Path(__file__).absolute().parent
ROOT = HERE.parents[1]
sys.path.insert(0, str(HERE.parent))

from edad.cli.language.script import run_script  # noqa: E402
from edad.ledger.messages import Message  # noqa: E402
from needs import chromium  # noqa: E402
from serving import Served  # noqa: E402
from support import Game  # noqa: E402

PREPARED = """
encounter add "La crique" Naufrageur=4
note Un pêcheur a vu la barque. --session next --secret
"""
PAGES = {
    "replay": "replay 1 --html",
    "what-if": "replay --what-if 32:Brann=9 --html",
    "review": "karma review --html",
    "log": "export --session 1 --as table -o",
}
DISPUTED = "#entry-32"


def in_words_of(language, script):
    if language == "en":
        english = tomllib.loads((HERE / "english.toml").read_text("utf-8"))
        for french in sorted(english, key=len, reverse=True):
            script = script.replace(french, english[french])
    return script


class Camera:
    def __init__(self, browser, language):
        self.browser, self.language = browser, language
        self.folder = ROOT / "docs/images" / language
        self.folder.mkdir(exist_ok=True)

    def open(self, address, width=1200, height=760):
        page = self.browser.new_page(viewport={"width": width, "height": height})
        page.goto(address)
        return page

    def press(self, page, key, **values):
        """Opens the dialog of the button that bears this text."""
        name = Message(key, **values).render(self.language)
        page.get_by_role("button", name=name).first.click(timeout=60_000)
        (dialog := page.get_by_role("dialog")).wait_for(timeout=60_000)
        return dialog

    def take(self, name, what):
        """A palette makes a third of the file, and shows no difference on flat colours."""
        shot = Image.open(io.BytesIO(what.screenshot(animations="disabled"))).convert("RGB")
        small = shot.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
        small.save(self.folder / f"{name}.png", optimize=True)


def take_live_pages(camera, game, script):
    @contextmanager
    def played_up_to(line):
        """Gives each viewer's link."""
        nonlocal script
        cut = script.index(line) if line else len(script)
        run_script(game.context, script[:cut], "", seed=1)
        script = script[cut:]
        site = Served(game.location, language=camera.language)
        try:
            yield site.link
        finally:
            site.stop()

    with played_up_to("fight act Brann") as link, camera.open(link("Hugo"), 360, 760) as page:
        camera.take("phone", page)
    with played_up_to("fight react Corbin") as link, camera.open(link("gm")) as page:
        camera.take("play", page)
    with played_up_to("adventure end") as link:
        with camera.open(link("gm") + "?place=karma") as page:
            camera.take("karma", page)
        with camera.open(link("gm") + "?place=history&session=2") as page:
            camera.take("mend", camera.press(page, "web.about-entry", entry="41"))
    with played_up_to(None) as link:
        with camera.open(link("gm") + "?place=prepare", height=480) as page:
            camera.take("prepare", page)
        with camera.open(link("gm") + "?place=history&session=1") as page:
            camera.take("post", camera.press(page, "web.history.discord"))


def take_all(camera):
    language = camera.language
    script = in_words_of(language, (ROOT / "examples/edad.txt").read_text("utf-8") + PREPARED)
    with closing(Game(f"{language}.edad", new=False)) as game:
        take_live_pages(camera, game, script)
        for name, line in PAGES.items():
            file = Path(f"{name}-{language}.html").absolute()
            game(f"{line} {file.name} --lang {language}")
            anchor = DISPUTED if line.startswith("replay") else ""
            with camera.open(file.as_uri() + anchor, 1100, 940) as page:
                page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
                camera.take(name, page)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chromium() as browser:
        os.environ["EDAD_LINKS"] = folder
        os.chdir(folder)
        for language in sys.argv[1:] or ("en", "fr"):
            take_all(Camera(browser, language))
        os.chdir(ROOT)
