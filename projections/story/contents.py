"""A campaign's table of contents: adventures, the sessions in each, and the fights in those."""

from typing import NamedTuple

from edad.projections.story.chapters import Chapter, adventure_of, chapter_at, chapters
from edad.projections.view import View


class Part(NamedTuple):
    chapter: Chapter
    within: list["Part"]


def contents(view: View) -> list[Part]:
    """Oldest first. A chapter that lies in no wider one stands by itself."""
    adventures, sessions = chapters(view, "adventure"), chapters(view, "session")
    parts = {c: Part(c, []) for c in (*adventures, *sessions, *chapters(view, "fight"))}

    def holder(chapter: Chapter) -> Chapter | None:
        if chapter.kind == "adventure":
            return None
        start = chapter.after + 1
        if chapter.kind == "fight":
            return chapter_at(sessions, start) or chapter_at(adventures, start)
        return adventure_of(chapter, adventures)

    outermost: list[Part] = []
    for chapter in sorted(parts, key=lambda chapter: chapter.after):
        wider = holder(chapter)
        (parts[wider].within if wider else outermost).append(parts[chapter])
    return outermost
