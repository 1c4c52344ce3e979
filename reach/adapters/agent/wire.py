"""What two Agent-Reach agents tell each other beyond plain A2A. Any other agent may ignore it."""

from pydantic import BaseModel

from reach.types.answer import AskStatus
from reach.types.envelope import ErrorType

EXTENSION = "urn:agent-reach:a2a:1"
CARD_PATH = "/.well-known/agent-card.json"
# Results travel as JSON text: the numbers of a data part are floats, which lose a long id's digits.
JSON = "application/json"


class Delegation(BaseModel):
    """In a message's metadata, under `EXTENSION`. It marks a request that answers no open question."""

    background: str | None = None


class TaskReport(BaseModel):
    """In a task's metadata, under `EXTENSION`."""

    status: AskStatus | None = None
    error_type: ErrorType | None = None
    # The cause alone, so that it is not wrapped in each agent's wording on its way back.
    hint: str | None = None
    # For a confirmation: the write in words, and whether the caller's "yes" counts.
    preview: str | None = None
    can_confirm: bool = False
    # The ids of the calls that wait, as `reach approve` takes them.
    waiting: list[str] = []
    # Who must act, where the request waits at an agent further on.
    notice: str | None = None
    # What the last message left of the budget that came with it.
    calls_left: int = 0
