"""Takes the configured secrets out of what leaves the process, and masks what is logged."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from reach.catalog import Catalog
from reach.catalog.schema import Schema
from reach.jsonio import dumps, plain
from reach.privacy.detector import Detector, detector_for
from reach.privacy.masker import MIN_ECHO_CHARS, SECRET, Masker, map_texts
from reach.privacy.policy import LOG
from reach.privacy.schema import replace_sensitive, sensitive_values
from reach.privacy.secrets import secrets_of, spellings, without_scheme
from reach.privacy.spellings import MASK

# A shorter secret is replaced only where it stands alone, so `123456` leaves `A12345678` whole.
WHOLE_WORD_BELOW = 12


class Redactor:
    """One for a catalog. Its secrets are hidden from every audience."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._secrets = _longest_first(secrets_of(catalog))
        in_json = {dumps(secret)[1:-1] for secret in self._secrets}
        # Wherever `Bearer abc` is, so is `abc`.
        self._in_json = [one for one in in_json if not any(part in one for part in in_json - {one})]

    def secrets_out(self, value: Any, extra: Iterable[str] = ()) -> Any:
        """For replies, hints and data. A value that holds no secret comes back as it is."""
        secrets, in_json = self._secrets, self._in_json
        if extra and (more := [s for s in spellings(extra) if len(s) >= MIN_ECHO_CHARS]):
            secrets = _longest_first({*secrets, *more})
            in_json = in_json + [dumps(secret)[1:-1] for secret in more]
        if not secrets:
            return value
        if type(value) is str:
            return _without(value, secrets)
        try:
            raw = dumps(value)
        except ValueError:
            return map_texts(value, lambda text: _without(text, secrets))
        if not any(map(raw.__contains__, in_json)):
            return value
        return map_texts(plain(value), lambda text: _without(text, secrets))

    def redact(self, value: Any, schema: Schema | None = None, extra: Iterable[str] = ()) -> Any:
        """For the log: without secrets, `extra` values, sensitive values and personal data."""
        hidden = [*extra, *(sensitive_values(value, schema) if schema else ())]
        if schema:
            value = replace_sensitive(value, schema, lambda _: MASK)
        masker = Masker(LOG, self._detector)
        if hidden:
            masker.add(v for v in map(without_scheme, hidden) if len(v) >= MIN_ECHO_CHARS)
        return masker.mask_data(self.secrets_out(value))

    @cached_property
    def _detector(self) -> Detector:
        return detector_for(self._catalog)


def _without(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        if secret not in text:
            continue
        if len(secret) >= WHOLE_WORD_BELOW:
            text = text.replace(secret, SECRET)
        else:
            text = re.sub(rf"(?:(?<![A-Za-z0-9])|(?<=%20)){re.escape(secret)}(?![A-Za-z0-9])", SECRET, text)
    return text


def _longest_first(secrets: Iterable[str]) -> list[str]:
    return sorted(secrets, key=len, reverse=True)
