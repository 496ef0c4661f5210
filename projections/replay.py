"""A fight's replay, under the name that programs import."""

from edad.projections.fights.replay import replay

__all__ = ["replay"]
