"""The review, a replay and the exports, as whole pages or as files to save."""

from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import quote

from starlette.responses import Response

from edad.cli.files.names import file_name
from edad.cli.language.context import Context
from edad.cli.web.guards import POLICY
from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.messages import Joined, Message, render
from edad.projections.exports.account import Account
from edad.projections.exports.formats import FORMATS
from edad.projections.pages.replay import replay_page, script_source
from edad.projections.pages.review import review_page
from edad.projections.story.chapters import Chapter, Kind, find_chapter
from edad.projections.view import View, find_viewer
from edad.projections.what_if.fights import fight_of, what_if


class DocumentRequest(NamedTuple):
    viewer: Audience
    language: str
    query: dict[str, str]

    def view(self, context: Context, usual: Audience = GM) -> View:
        """Only the GM may look through someone else's eyes."""
        if self.viewer != GM:
            return View(context.campaign, self.viewer)
        return View(context.campaign, find_viewer(context.campaign, self.query.get("as") or usual))

    def chapter(self, view: View, *kinds: Kind) -> Chapter | None:
        named = (
            find_chapter(view, kind, self.query[kind]) for kind in kinds if self.query.get(kind)
        )
        return next(named, None)


def export(context: Context, asked: DocumentRequest) -> Response:
    id = pick_word("format", asked.query.get("format", "md"), labelled("export.format", FORMATS))
    format = FORMATS[id]
    view = asked.view(context, format.viewer)
    chapter = asked.chapter(view, "session", "adventure")
    recap = format.readable and "recap" in asked.query
    account = Account(view, chapter, brief="brief" in asked.query, recap=recap)
    lines = format.write(account, asked.language)
    parts: list[object] = [view.state.name, *([chapter.title] if chapter else [])]
    parts += [Message("word.gm")] if view.viewer == GM else []
    name = file_name(render(Joined(parts, " - "), asked.language)) + format.suffix
    response = _document(lines, format.media_type)
    shown = "inline" if id == "html" else "attachment"
    response.headers["content-disposition"] = f"{shown}; filename*=UTF-8''{quote(name, safe='')}"
    return response


def review(context: Context, asked: DocumentRequest) -> Response:
    view = asked.view(context)
    chapter = asked.chapter(view, "session", "adventure")
    if chapter is None and view.state.adventure and "all" not in asked.query:
        chapter = find_chapter(view, "adventure")
    return _document(review_page(view, chapter, asked.language))


def replay(context: Context, asked: DocumentRequest) -> Response:
    view = asked.view(context)
    # Not for players: by trying every face of a damage roll, one could count an NPC's hit points.
    if asked.viewer == GM and (roll := asked.query.get("what-if")):
        faces = (face for name, face in asked.query.items() if name.startswith("face-"))
        supposed = f"{roll}={','.join(faces)}"
        fight = fight_of(view, supposed)
        return _document(replay_page(view, fight, asked.language, what_if(view, fight, [supposed])))
    fight = find_chapter(view, "fight", asked.query.get("fight") or None)
    return _document(replay_page(view, fight, asked.language))


def _document(lines: Iterable[str], media_type: str = "text/html") -> Response:
    """It carries its own styles and may load nothing. The replay's is the only script that runs."""
    body = b"".join(f"{line}\n".encode(errors="replace") for line in lines)
    policy = (
        f"{POLICY}; form-action 'none'; style-src 'unsafe-inline'; script-src {script_source()}"
    )
    return Response(body, media_type=media_type, headers={"content-security-policy": policy})


MAKERS: dict[str, Callable[[Context, DocumentRequest], Response]] = {
    "export": export,
    "review": review,
    "replay": replay,
}
