"""The search for a fight, a session or an adventure, under the name that programs import."""

from edad.projections.story.chapters import find_chapter

__all__ = ["find_chapter"]
