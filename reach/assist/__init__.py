"""Stage 2: one loop, in which a model works on what stage 1 left open and is checked as it goes."""

from reach.assist.consultation import Assist, Consultation
from reach.assist.loop import Loop
from reach.assist.output import NoReading
from reach.assist.state import ChatClient, LoopState
from reach.assist.toolbox import Toolbox

__all__ = ["Assist", "ChatClient", "Consultation", "Loop", "LoopState", "NoReading", "Toolbox"]
