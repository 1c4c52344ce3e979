"""The built-in adapters' error messages, which dispatch gives in the language of whoever made the call."""

from typing import Any, Self

from reach import lang


class ErrorText(str):
    """The message under a key of `lang/*/adapters.yaml`. As a string it is English, as logs show it."""

    key: str
    values: dict[str, Any]

    def __new__(cls, key: str, /, **values: Any) -> Self:
        """A value may be another `ErrorText`, or an error that carries one."""
        text = super().__new__(cls, _filled(key, values, lang.DEFAULT))
        text.key, text.values = key, values
        return text


def message_of(error: BaseException) -> str:
    """An error's message. Unlike `str`, this leaves an `ErrorText` as it is."""
    return error.args[0] if error.args and isinstance(error.args[0], ErrorText) else str(error)


def in_language(message: str | BaseException, language: str) -> str:
    """An `ErrorText` in a language. Any other message, such as an upstream's own, is left as it is."""
    text = message if isinstance(message, str) else message_of(message)
    return _filled(text.key, text.values, language) if isinstance(text, ErrorText) else text


def _filled(key: str, values: dict[str, Any], language: str) -> str:
    worded = {
        name: in_language(value, language) if isinstance(value, str | BaseException) else value
        for name, value in values.items()
    }
    return lang.message(f"adapters.{key}", language).format(**worded).strip()
