"""Arguments must fit the contract's schema. They are never repaired."""

from itertools import islice
from typing import Any

from jsonschema_rs import ValidationError

from reach.dispatch.guards.argument_errors import Explainer
from reach.dispatch.outcome import Refusal
from reach.dispatch.run import Run
from reach.dispatch.target import Target
from reach.errors import InputError
from reach.jsonio import dumps, loads_checked
from reach.limits import MAX_BODY_BYTES
from reach.types.large_json import weighs_more

# In values. Each fault costs 2 KB, so in heavier arguments only the first items of each list are looked at.
EXPLAINED_UP_TO, SAMPLED = 2000, 100
# What leaving items out can cause.
_OF_ABSENCE = ("required", "minItems", "minProperties", "contains")


def freeze(run: Run) -> Refusal | None:
    """Take a copy in plain JSON, so that what is checked, shown and sent is one thing."""
    given, run.call.arguments = run.call.arguments, {}
    try:
        raw = dumps(given)
        if len(raw) > MAX_BODY_BYTES:
            return Refusal("invalid_argument", run.say("arguments_too_large", limit=MAX_BODY_BYTES))
        frozen = loads_checked(raw)
    except (ValueError, InputError) as error:
        return Refusal("invalid_argument", run.say("arguments_not_json", cause=error))
    if not isinstance(frozen, dict):
        return Refusal("invalid_argument", run.say("arguments_not_object"))
    if b"null" in raw and _has_no_number(given):
        return Refusal("invalid_argument", run.say("arguments_not_finite"))
    run.call.arguments = frozen
    return None


def _has_no_number(value: object) -> bool:
    """JSON has no NaN or Infinity, and writing them as null would change the call."""
    if isinstance(value, dict | list | tuple):
        return any(map(_has_no_number, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float) and value - value != 0


def check(run: Run) -> Refusal | None:
    """Refuse arguments that do not fit the schema, and say what would."""
    target, arguments = run.target, run.call.arguments
    if target.validator.is_valid(arguments):
        return None
    errors = _errors(target, arguments)
    for error in errors:
        if error.instance_path and (source := target.contract.bind.get(str(error.instance_path[0]))):
            return Refusal("forbidden", run.say("wrong_attribute", source=source, id=target.contract.id))
    explainer = Explainer(target.contract.open_params, run.ctx.language)
    return Refusal("invalid_argument", explainer.explain(errors))


def _errors(target: Target, arguments: dict[str, Any]) -> list[ValidationError]:
    validator = target.validator
    if not weighs_more(arguments, EXPLAINED_UP_TO):
        return list(validator.iter_errors(arguments))
    room = EXPLAINED_UP_TO

    def sample(value: Any) -> Any:
        nonlocal room
        if not isinstance(value, dict | list):
            return value
        keep = min(len(value), SAMPLED, max(1, room))
        room -= keep
        if isinstance(value, list):
            return list(map(sample, value[:keep]))
        return {name: sample(item) for name, item in islice(value.items(), keep)}

    errors = [
        error for error in validator.iter_errors(sample(arguments)) if error.kind.name not in _OF_ABSENCE
    ]
    # The first fault alone is cheap to find, unless it gathers those of every alternative.
    if not errors and b'Of"' not in dumps(target.contract.params):
        try:
            validator.validate(arguments)
        except ValidationError as error:
            return [error]
    return errors
