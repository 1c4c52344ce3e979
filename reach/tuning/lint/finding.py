"""One line of lint's output."""

from dataclasses import dataclass
from typing import Literal

from reach.errors import Problem

Severity = Literal["error", "breaking", "advice"]


@dataclass(frozen=True)
class Finding(Problem):
    """A problem, with how grave it is and the rule that found it."""

    level: Severity
    rule: str

    @classmethod
    def of(cls, level: Severity, rule: str, problem: Problem) -> "Finding":
        """A problem as a finding."""
        return cls(problem.file, problem.line, problem.message, problem.fix, level, rule)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.level} [{self.rule}] {self.message} Fix: {self.fix}"
