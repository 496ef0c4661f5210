"""The review, a replay, the exports and the backups, as whole pages or as files to save."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote, urlencode

from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

from edad.cli.files.backups import backups_of, copy_campaign, dated_name
from edad.cli.files.names import file_name
from edad.cli.language.context import Context
from edad.cli.web.guards import POLICY, HttpRefusal
from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.messages import Joined, Message, render
from edad.ledger.refusal import Refusal
from edad.projections.exports.account import Account
from edad.projections.exports.formats import FORMATS
from edad.projections.fights.replay import replay as steps_of
from edad.projections.karma.review import review as karma_review
from edad.projections.pages.replay import replay_page, script_source
from edad.projections.pages.review import review_page
from edad.projections.story.chapters import Chapter, Kind, chapters, chapters_within, find_chapter
from edad.projections.view import View, find_viewer
from edad.projections.what_if.fights import fight_of, what_if

_KINDS: tuple[Kind, ...] = ("fight", "session", "adventure")


class DocumentRequest(NamedTuple):
    viewer: Audience
    language: str
    query: dict[str, str]

    def view(self, context: Context, usual: Audience = GM) -> View:
        """Only the GM may look through someone else's eyes."""
        if self.viewer != GM:
            return View(context.campaign, self.viewer)
        return View(context.campaign, find_viewer(context.campaign, self.query.get("as") or usual))


def chapter_named(view: View, query: Mapping[str, str]) -> Chapter | None:
    """The narrowest, if there are several. Every document reads them alike, so none ignores one."""
    return next((find_chapter(view, k, query[k]) for k in _KINDS if query.get(k)), None)


def export(context: Context, asked: DocumentRequest) -> Response:
    id = pick_word("format", asked.query.get("format", "md"), labelled("export.format", FORMATS))
    format = FORMATS[id]
    view = asked.view(context, format.viewer)
    chapter = chapter_named(view, asked.query)
    detail = {*asked.query, asked.query.get("detail")}
    recap = format.readable and "recap" in detail
    account = Account(view, chapter, brief="brief" in detail, recap=recap)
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
    chapter = chapter_named(view, asked.query)
    # A chapter that is left blank means all of them, as it does for an export.
    if view.state.adventure and asked.query.keys().isdisjoint({"all", *_KINDS}):
        chapter = find_chapter(view, "adventure")
    kept: dict[str, str] = {key: asked.query[key] for key in ("as", "lang") if key in asked.query}
    links = [
        (one, "?" + urlencode(kept | {"adventure": str(one.number) if one else ""}))
        for one in (None, *reversed(chapters(view, "adventure")))
    ]
    return _document(review_page(view, karma_review(view, chapter), asked.language, links))


def replay(context: Context, asked: DocumentRequest) -> Response:
    view = asked.view(context)
    # Not for players: by trying every face of a damage roll, one could count an NPC's hit points.
    if asked.viewer == GM and (roll := asked.query.get("what-if")):
        faces = (face for name, face in asked.query.items() if name.startswith("face-"))
        supposed = f"{roll}={','.join(faces)}"
        fight = fight_of(view, supposed)
        return _document(replay_page(view, fight, what_if(view, fight, [supposed]), asked.language))
    chapter = chapter_named(view, asked.query) or find_chapter(view, "fight")
    if chapter.kind != "fight":
        if not (fights := chapters_within(view, "fight", chapter.after, chapter.upto)):
            raise Refusal("web.history.no-fight-in", chapter=chapter.title)
        chapter = fights[-1]
    return _document(replay_page(view, chapter, steps_of(view, chapter), asked.language))


def backup(context: Context, asked: DocumentRequest) -> Response:
    """One of those beside the campaign if `file` names it, or else a new one."""
    if asked.viewer != GM:
        raise HttpRefusal(403, Refusal("player.gm-only"))
    campaign = context.campaign
    if name := asked.query.get("file"):
        if kept := [file for file in backups_of(campaign.database) if file.name == name]:
            return FileResponse(kept[0], filename=name)
        raise Refusal("web.settings.no-such-backup")
    folder = TemporaryDirectory(prefix="edad-")
    file = dated_name(campaign.database, Path(folder.name))
    copy_campaign(campaign, file)
    return FileResponse(file, filename=file.name, background=BackgroundTask(folder.cleanup))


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
    "backup": backup,
}
