"""The one masker: it hides in texts and data what the detector finds, and what it has been told."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from reach import lang
from reach.catalog import Route
from reach.catalog.schema import Schema
from reach.jsonio import dumps, plain
from reach.privacy.detector import SENSITIVE, Detector
from reach.privacy.policy import USER, Policy
from reach.privacy.schema import replace_sensitive, sensitive_values
from reach.privacy.shapes import has_no_sign, is_card_number, kind_of_field
from reach.privacy.spellings import MASK, KnownValues, replace_spans
from reach.rows import scalars_in

SECRET = "[secret]"
PLACEHOLDER = re.compile(r"<private\d+>")
# Past this many, what is found in a text is masked for good.
MAX_PLACEHOLDERS = 100
# Of the values under a result's hidden fields, this many are also looked for in its words.
MAX_ECHOES = 1000
# A shorter value is masked only under its own name: elsewhere, `12` is more likely a count than a PIN.
MIN_ECHO_CHARS = 3
_ECHOED_KINDS = frozenset({SENSITIVE, "secret", "card", "id_number"})
_CONTAINERS = (dict, list, tuple)
_LEAST_CARD = 10**14
_LONG_NUMBER = re.compile(r"\+?\d[\d -]{9,22}")
_MARK = re.compile(r"\*\*\*\d{0,4}|\[[a-z_]+\]|<private\d+>")
_NO_FIELDS = Detector(())

# Reads a route's arguments from a user's text.
Parser = Callable[[str, Route], Mapping[str, Any]]


class Masker:
    """Serves one audience for one request. A value that it has learned is hidden in any spelling."""

    def __init__(self, policy: Policy, detector: Detector = _NO_FIELDS, parse: Parser | None = None) -> None:
        self._detector, self._parse, self._shown_as = detector, parse, policy.shown_as
        self._kinds = policy.kinds
        if policy.if_marked:
            self._kinds |= policy.if_marked & {field.kind or "" for field in detector.fields}
        self._known = KnownValues()
        self._added: dict[str, str] = {}
        self._echoes = 0
        self._met_hidden = False

    @property
    def values(self) -> list[str]:
        """What was added, or learned from texts. Added again in this order, it keeps its placeholders."""
        return list(self._added)

    def add(self, values: Iterable[str]) -> "Masker":
        """Hides these values from now on."""
        for value in values:
            if not value.strip() or value in self._added or _MARK.fullmatch(value):
                continue
            mark = self._mark(value)
            if self._shown_as == "placeholder":
                if PLACEHOLDER.fullmatch(self._known.get(value) or ""):
                    continue
                mark = f"<private{len(self._added) + 1}>"
            self._added[value] = mark
            self._known.add(value, mark)
        return self

    def learn(
        self, text: str, routes: Iterable[Route] = (), question: str = "", harmless: Collection[str] = ()
    ) -> None:
        """Finds the sensitive values in a user's text, which may ask for `routes` or answer `question`."""
        routes = list(routes)
        contracts = [contract for route in routes for contract in route.contracts]
        for route in routes:
            if self._parse and self._detector.marks_any(route.contracts):
                found = self._parse(text, route)
                self.add(v for contract in route.contracts for v in sensitive_values(found, contract.params))
        typed = self._detector.typed_values(text, contracts, question, harmless)
        shaped = (text[a:b] for a, b, kind in self._detector.find(text) if kind in self._kinds - {SENSITIVE})
        self.add(islice(dict.fromkeys([*typed, *shaped]), max(MAX_PLACEHOLDERS - len(self._added), 0)))

    def learn_data(self, value: Any) -> None:
        """Notes the values under hidden fields, so that words which repeat them are masked too."""
        for found in islice(self.hidden_values(value, _ECHOED_KINDS), MAX_ECHOES - self._echoes):
            self._echoes += 1
            if self._known.get(found) is None:
                self._known.add(found, self._mark(found))

    def hidden_values(self, value: Any, kinds: Collection[str] | None = None) -> Iterator[str]:
        """The values that only their field's name gives away."""
        hidden, kind_of = self._kinds if kinds is None else self._kinds & set(kinds), self._detector.kind_of
        waiting = [value] if hidden else []
        plain_names = self._detector.plain_names
        for part in waiting:
            if not isinstance(part, dict):
                waiting += part if isinstance(part, _CONTAINERS) else ()
                continue
            for key, item in part.items():
                if key not in plain_names and kind_of(str(key)) in hidden:
                    found = scalars_in(item)
                    yield from (v for v in found if len(v) >= MIN_ECHO_CHARS and not _MARK.fullmatch(v))
                elif isinstance(item, _CONTAINERS):
                    waiting.append(item)

    def mask(self, text: str) -> str:
        """A text without what this audience may not see. Only what was learned can be had back."""
        spans = list(self._known.find(text)) if self._known else []
        for start, end, kind in self._detector.find(text) if self._kinds else ():
            if kind in self._kinds and not _MARK.fullmatch(found := text[start:end]):
                spans.append((start, end, self._mark(found, kind)))
        if not spans:
            return text
        # A placeholder's own number must not be taken for a value.
        kept = [match.span() for match in PLACEHOLDER.finditer(text)] if "<private" in text else ()
        return replace_spans(text, (s for s in spans if not any(a <= s[0] and s[1] <= b for a, b in kept)))

    def mask_data(self, value: Any) -> Any:
        """A copy of any JSON value, masked by its fields' names, in its texts and in its numbers."""
        self._met_hidden = False
        masked = self._masked(value, False)
        if not self._met_hidden:
            return masked
        # What a hidden field holds may be repeated anywhere, also before it.
        self.learn_data(value)
        return self._masked(value, False)

    def unmask(self, value: Any) -> Any:
        """Puts the values back in place of their placeholders."""
        values = {placeholder: text for text, placeholder in self._added.items()}
        return map_texts(value, lambda text: PLACEHOLDER.sub(lambda m: values.get(m[0], m[0]), text))

    def _masked(self, value: Any, is_id: bool) -> Any:
        if isinstance(value, dict):
            return self._masked_members(value)
        if isinstance(value, str):
            return self._known.mask(value) if is_id and value.isdigit() else self.mask(value)
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, int | float):
            if self._known and (mark := self._known.for_number(value)):
                return mark
            is_card = isinstance(value, int) and not is_id and "card" in self._kinds and is_card_number(value)
            return self._mark(str(value), "card") if is_card else value
        if isinstance(value, list | tuple):
            return [self._masked(item, is_id) for item in value]
        return self._masked(plain(value), is_id)

    def _masked_members(self, value: dict[Any, Any]) -> dict[Any, Any]:
        result, knows = {}, bool(self._known)
        plain_names = {} if knows else self._detector.plain_names
        by_shape_alone = not self._detector.fields
        for key, item in value.items():
            if (is_id := plain_names.get(key)) is not None:
                form = type(item)
                if form is str:
                    is_plain = by_shape_alone and has_no_sign(item)
                else:
                    is_plain = form is float or (form is int and item < _LEAST_CARD)
                result[key] = item if is_plain else self._masked(item, is_id)
                continue
            kind = self._detector.kind_of(name := str(key))
            shown = key if name.isidentifier() and not knows else self.mask(name)
            if kind and kind in self._kinds:
                result[shown] = self._masked_field(item, kind)
            else:
                result[shown] = self._masked(item, kind == "record")
        return result

    def _masked_field(self, value: Any, kind: str) -> Any:
        self._met_hidden |= kind in _ECHOED_KINDS or isinstance(value, dict)
        if isinstance(value, list | tuple):
            return [self._masked_field(item, kind) for item in value]
        if value is None or value == "" or (isinstance(value, bool) and kind != SENSITIVE):
            return value
        if isinstance(value, str) and value in (MASK, SECRET) and kind != SENSITIVE:
            return value
        if self._shown_as == "placeholder" and not isinstance(value, dict):
            return self._known.get(str(value)) or MASK
        return self._mark(str(value), kind)

    def _mark(self, value: str, kind: str | None = None) -> str:
        if self._shown_as == "kind":
            return MASK if kind == SENSITIVE else f"[{kind}]" if kind else SECRET
        if self._shown_as == "last_four" and kind != "secret":
            return _last_four(value)
        return MASK


def mask_arguments(arguments: Any, schema: Schema) -> Any:
    """A call's arguments for a preview. All else stays, since nobody can agree to what is unseen."""
    echoes = [value for value in sensitive_values(arguments, schema) if len(value) >= MIN_ECHO_CHARS]
    masked = replace_sensitive(arguments, schema, lambda value: _last_four(str(value)))
    masked = _replace_fields(masked, _is_password, MASK)
    if not echoes:
        return masked
    masker = Masker(USER).add(echoes)
    return map_texts(masked, lambda text: text if _MARK.fullmatch(text) else masker.mask(text))


def mask_fields(value: Any, names: Collection[str]) -> Any:
    """A result without the fields that its contract's `mask` names, which no audience sees."""
    return _replace_fields(value, lambda key, item: key in names and item, "[redacted]") if names else value


def without_arguments(value: Any, arguments: Any, schema: Schema) -> Any:
    """A text or JSON value without the call's sensitive arguments, in any spelling."""
    masker = Masker(USER).add(v for v in sensitive_values(arguments, schema) if len(v) >= MIN_ECHO_CHARS)
    return masker.mask_data(value) if masker.values else value


def echoes_in(data: Any, arguments: Any, schema: Schema) -> list[str]:
    """The sensitive arguments that a result repeats. A later reader has no arguments to tell them by."""
    values = [value for value in sensitive_values(arguments, schema) if len(value) >= MIN_ECHO_CHARS]
    text = dumps(data).decode() if values else ""
    # As a number, a value has no leading zeros.
    return [v for v in values if any(KnownValues({v: MASK, v.lstrip("0"): MASK}).find(text))]


def map_texts(value: Any, change: Callable[[str], str]) -> Any:
    """A copy of a JSON value with `change` applied to each text in it, keys too."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, dict):
        return {map_texts(key, change): map_texts(item, change) for key, item in value.items()}
    return [map_texts(item, change) for item in value] if isinstance(value, list | tuple) else value


def _last_four(value: str) -> str:
    return MASK + value[-4:] if _LONG_NUMBER.fullmatch(value) else MASK


def _replace_fields(value: Any, is_hidden: Callable[[Any, Any], object], mark: str) -> Any:
    if isinstance(value, dict):
        return {k: mark if is_hidden(k, v) else _replace_fields(v, is_hidden, mark) for k, v in value.items()}
    return [_replace_fields(item, is_hidden, mark) for item in value] if isinstance(value, list) else value


def _is_password(name: Any, value: Any) -> bool:
    is_vague = str(name).lower() in lang.words("privacy.vague_secrets")
    return type(value) in (str, int) and not is_vague and kind_of_field(str(name)) == "secret"
