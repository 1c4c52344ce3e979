"""A call in words, for the person who must agree to it."""

import re
import time
from typing import Any

from reach import lang
from reach.dispatch.call import CallRecord
from reach.dispatch.run import Run
from reach.jsonio import as_text
from reach.privacy.masker import mask_arguments, without_arguments
from reach.text import PLACEHOLDER, fill, localized, one_line

MAX_VALUE_CHARS = 1000


def preview_of(run: Run) -> str:
    """Word a call for the person who must agree to it.

    Every argument is shown, even one that the template leaves out: nobody can agree to what is unseen.
    """
    if run.options.preview:
        given = without_arguments(run.options.preview, run.call.arguments, run.target.contract.params)
        return str(run.without_secrets(given))
    contract, language = run.target.contract, run.ctx.language
    arguments = mask_arguments(run.call.arguments, contract.params)
    # The label of a masked argument could give it away.
    labels = {
        name: label
        for name, label in run.options.labels.items()
        if name in arguments and arguments[name] == run.call.arguments[name]
    }
    template = localized(contract.preview or "", language)
    text = _filled(template, arguments, labels)
    said = {name.removesuffix(".label") for name in PLACEHOLDER.findall(template)} if text else set()
    details = lang.message("preview.separator", language).join(
        f"{_shown(name).replace('_', ' ')} {_labelled(value, labels.get(name))}"
        for name, value in arguments.items()
        if name not in said and name not in contract.bind
    )
    form = ("filled" if text else "plain") if details else "bare"
    wording = lang.message(f"preview.{form}", language) if details or not text else "{title}"
    return str(run.without_secrets(wording.format(title=text or _title(run), details=details)))


def with_last_time(preview: str, earlier: CallRecord, language: str) -> str:
    """Put before a preview when the same call was last made."""
    seconds = max(1, int(time.time() - earlier.changed_at))
    unit, count = ("second", seconds) if seconds < 60 else ("minute", seconds // 60)
    ago = lang.message(f"preview.{unit}{'' if count == 1 else 's'}_ago", language).format(count=count)
    notice = "done_before" if earlier.status == "succeeded" else "tried_before"
    return lang.message(f"preview.{notice}", language).format(ago=ago, preview=preview)


def _title(run: Run) -> str:
    """A description that says when to use a tool does not say what will happen; its id does."""
    id = run.call.capability
    name = run.state.catalog.routes[id].name(run.ctx.language)
    is_advice = lang.pattern("preview.usage_advice").match(name.lower())
    return re.sub(r"[_.]+", " ", id) if is_advice and not run.target.contract.title else name


def _filled(template: str, arguments: dict[str, Any], labels: dict[str, str]) -> str | None:
    """None if the template names an argument that was not given."""
    values = dict(arguments)
    for name, value in arguments.items():
        if name in labels or not isinstance(value, dict):
            values[f"{name}.label"] = labels.get(name, value)
        if name in labels and f"{{{name}.label}}" not in template:
            values[name] = _labelled(value, labels[name])
    return fill(template, values, _shown)


def _labelled(value: Any, label: str | None) -> str:
    shown = _shown(value)
    if not label:
        return shown
    return _shown(label) if shown in label else f"{shown} ({_shown(label)})"


def _shown(value: Any) -> str:
    """On one line and with nothing invisible, so that a value cannot pose as the preview's own words."""
    text = as_text(value)
    if len(text) > MAX_VALUE_CHARS:
        text = f"{text[: MAX_VALUE_CHARS - 50]}… [{len(text):,} characters in all]"
    return one_line(text)
