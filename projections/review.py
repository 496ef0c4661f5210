"""The karma review, under the name that programs import."""

from edad.projections.karma.review import review

__all__ = ["review"]
