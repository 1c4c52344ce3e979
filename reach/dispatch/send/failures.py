"""What a failed attempt means for the caller."""

from typing import Any

from reach.adapters.base import AdapterError, Refused, UpstreamFault
from reach.adapters.messages import in_language
from reach.dispatch.outcome import Outcome
from reach.dispatch.results.truncation import Truncator
from reach.dispatch.run import Run
from reach.privacy.masker import without_arguments
from reach.text import localized
from reach.types.envelope import Status

_NOT_RUN = ("loop_detected", "hop_limit", "declined")


def failure(run: Run, error: AdapterError) -> tuple[Status, Outcome]:
    """Return the status and outcome of a failed read, or of a write that had no effect."""
    hint, code = _words(run, error), _code(run, error)
    if isinstance(error, Refused):
        return "rejected" if error.kind in _NOT_RUN else "failed", Outcome(error.kind, hint, raw_code=code)
    assert isinstance(error, UpstreamFault)
    if error.timed_out:
        return "timeout", Outcome("timeout", hint, error.retryable, error.retry_after_s, code)
    return "failed", Outcome("upstream_error", hint, error.retryable, error.retry_after_s, code)


def unknown(run: Run, cause: str, code: int | str | None = None) -> Outcome:
    """Make the outcome of a write that may have happened."""
    return Outcome("outcome_unknown", run.say("unknown", cause=cause), raw_code=code)


def unknown_after(run: Run, error: AdapterError) -> Outcome:
    """Make an unknown outcome from an adapter's error.

    The contract's own hint for the code is not used: it would speak of a failure.
    """
    return unknown(run, _cleaned(run, in_language(error, run.ctx.language)), _code(run, error))


def _words(run: Run, error: AdapterError) -> str:
    own = run.target.contract.hints.get(str(error.code))
    return localized(own, run.ctx.language) if own else _cleaned(run, in_language(error, run.ctx.language))


def _code(run: Run, error: AdapterError) -> int | str | None:
    return _cleaned(run, error.code) if isinstance(error.code, str) else error.code


def _cleaned(run: Run, text: str) -> str:
    return str(Truncator(1).cut(hide(run, text)))


def hide(run: Run, value: Any) -> Any:
    """Remove credentials and sensitive arguments, which an upstream's words or a request may repeat."""
    return without_arguments(run.without_secrets(value), run.call.arguments, run.target.contract.params)
