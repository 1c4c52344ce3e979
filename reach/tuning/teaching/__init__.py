"""`reach teach`: a model writes, once, the examples and words that a team would."""

from reach.tuning.teaching.changes import ProposedChanges, TeachingRecord, proposal_for
from reach.tuning.teaching.questions import TeachingPrompt, languages_of, questions_for
from reach.tuning.teaching.teacher import Teacher

__all__ = [
    "ProposedChanges",
    "Teacher",
    "TeachingPrompt",
    "TeachingRecord",
    "languages_of",
    "proposal_for",
    "questions_for",
]
