"""Planning: a pure function from saved state and results to the next calls, or a question."""

from reach.plan.advance import advance
from reach.plan.goal_run import PlanContext
from reach.plan.identifiers import identifiers_in, is_identifier
from reach.plan.lookups import sources_of
from reach.plan.period import narrow_to_period
from reach.plan.row_selection import describes_an_option, rows_in

__all__ = [
    "PlanContext",
    "advance",
    "describes_an_option",
    "identifiers_in",
    "is_identifier",
    "narrow_to_period",
    "rows_in",
    "sources_of",
]
