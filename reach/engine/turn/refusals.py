"""Answer "why?" after a request that was not carried out."""

from reach import lang
from reach.engine.session.asks import Asks
from reach.engine.session.records import LastRefusal
from reach.parse import normalize
from reach.types.answer import Answer
from reach.types.intent import Parse


def refusal_in(answer: Answer, parse: Parse) -> LastRefusal | None:
    """What to keep of a turn, should the next message ask why."""
    if answer.status == "out_of_scope":
        return LastRefusal(phrase="why_withheld" if parse.withheld else "why_out_of_scope")
    if answer.status not in ("failed", "rejected", "partial"):
        return None
    hints = [step.hint for step in answer.steps if not step.ok and step.hint]
    return LastRefusal(phrase="why_refused", reason=" ".join(hints) or answer.reply.splitlines()[-1])


def explain_refusal(asks: Asks, text: str) -> str | None:
    """The reason for the last refusal, if that is what the message asks for."""
    refusal = asks.locked.session.refusal
    if refusal and lang.pattern("answers.why").fullmatch(normalize(text).low):
        return asks.phrases.say(refusal.phrase, reason=refusal.reason)
    return None
