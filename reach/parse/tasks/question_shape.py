"""What a question wants of its rows, as it is being read."""

from dataclasses import dataclass, field

from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Frame
from reach.parse.tasks.question_words import says
from reach.types.query import Clause


def listed_twice(rows: Description) -> str | None:
    """The field of which several values are named."""
    paths = [c.path for c in rows.conditions if c.identifies or c.first.of("name") or c.first.of("code")]
    return next((path for path in paths if paths.count(path) > 1), None)


@dataclass(slots=True)
class Shape:
    """The fields, figures and groups that have been asked for so far."""

    rows: Description
    fields: list[str] = field(default_factory=list)
    figures: dict[str, list[str]] = field(default_factory=dict)
    group_by: list[str] = field(default_factory=list)
    having: list[Clause] = field(default_factory=list)
    count: bool = False
    distinct: bool = False
    # It asks how many, and no word says that these rows are what is counted.
    uncounted: bool = False

    @property
    def frame(self) -> Frame:
        """The items that are being read."""
        return self.rows.frame

    def measure(self, path: str) -> None:
        """One row's amount is a field; that of several is their sum, unless it is what each costs."""
        frame, rows = self.frame, self.rows
        kinds, first = frame.schema.kinds(rows.resource, path), path.partition(".")[0]
        came_to = frame.linked.says("asks_what_it_came_to") or says(frame, "came_to")
        adds_up = not kinds & {"age", "rating"} and ("price" not in kinds or came_to)
        # What each row refers to adds up too, if it is a number of things and the rows do not share it.
        is_each_rows = rows.is_own(path) or (
            not kinds
            and bool(rows.conditions)
            and all(c.path.partition(".")[0] != first for c in rows.conditions)
        )
        of_several = not (rows.is_pinned or rows.limit) or bool(frame.marked_as("sum"))
        self.compare()
        if self.group_by or (adds_up and of_several and is_each_rows):
            self.figures.setdefault("sum", []).append(path)
        else:
            self.fields.append(path)

    def compare(self) -> None:
        """Two values of one field, as groups whose figures the reply sets side by side."""
        frame = self.frame
        if not self.group_by and (listed := listed_twice(self.rows)):
            for mark in frame.marked("compare", "each")[:1]:
                self.group_by = [listed]
                frame.take(mark, "query", "compare", 0.9)
        periods = [c for c in self.rows.conditions if any(item.of("time") for item in c.items)]
        if not self.group_by and len({c.path for c in periods}) < len(periods):
            # The reply gives a figure for each of several periods, but not for each side of a limit.
            if all(c.clause.all or c.clause.op == "eq" for c in periods):
                for mark in frame.marked("compare", "each"):
                    frame.take(mark, "query", "compare", 0.9)
            frame.doubt(*frame.marked("compare", "each"))
