"""A second look at a request: many more readings than the rules allow, weighed by a fitted network."""

from reach.parse.rereading.verdict import reread

__all__ = ["reread"]
