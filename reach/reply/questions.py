"""Questions to the user. Each comes with the choices that it lists."""

import re
from typing import Any

from reach import lang
from reach.reply.phrases import Phrasebook, numbered
from reach.reply.rendering import inline
from reach.text import Language, language_of
from reach.types.intent import Intent
from reach.types.plan import ArgumentQuestion

MAX_LISTED_VALUES = 12
MAX_NAME_CHARS = 40


def word_clarification(options: list[Intent], phrases: Phrasebook) -> tuple[str, list[str]]:
    """Asks which of several intents is meant."""
    names = [_recognisable(option.action, phrases) for option in options]
    choices = [
        f"{name} ({option.action})" if names.count(name) > 1 else name
        for name, option in zip(names, options, strict=True)
    ]
    if len(choices) == 1:
        return phrases.say("clarify_one", name=choices[0]), choices
    return phrases.say("clarify", list=numbered(choices)), choices


def _recognisable(action: str, phrases: Phrasebook) -> str:
    """Its name and, if that is in another language than the user's, an example that is not."""
    name, route = phrases.name(action), phrases.catalog.routes.get(action)
    if route is None or language_of(name, phrases.language) == phrases.language:
        return name
    example = next((text for text in route.examples if language_of(text) == phrases.language), None)
    return f"{name} ({example})" if example else name


def word_question(question: ArgumentQuestion, phrases: Phrasebook) -> tuple[str, list[str]]:
    """Asks for an argument, for one of several rows, or about words that were not used."""
    if question.text:
        return question.text, []
    if question.words:
        return phrases.say(question.why, words=phrases.raw("separator").join(question.words)), []
    if question.options:
        choices = [option.description for option in question.options]
        lines = [phrases.say(question.why, list=numbered(choices))]
        if question.total > len(choices):
            lines.append(phrases.say("more_options", count=question.total - len(choices)))
        return "\n".join(lines), choices
    schema = question.argument_schema
    name = _argument_name(question.argument or "", schema, phrases)
    values = schema.get("enum", ())
    choices = (
        [value_name(value, schema, phrases.language) for value in values]
        if len(values) <= MAX_LISTED_VALUES
        else []
    )
    text = (
        phrases.say("missing_choice", name=name, list=numbered(choices))
        if choices
        else phrases.say("missing", name=name)
    )
    return text if question.why == "missing" else f"{phrases.say(question.why)} {text}", choices


def _argument_name(name: str, schema: dict[str, Any], phrases: Phrasebook) -> str:
    """Its title or description if one is short and in the user's language; else its name, as words."""
    for text in (schema.get("title"), schema.get("description")):
        for part in re.split(r"[(（)）。;；]|\.\s|\s/\s|,\s", text if isinstance(text, str) else ""):
            part = re.sub(r"^(?:the|an?)\s+", "", part.strip(" ."), flags=re.IGNORECASE)
            if 0 < len(part) <= MAX_NAME_CHARS and language_of(part) == phrases.language:
                return part[0].lower() + part[1:] if part[1:2].islower() else part
            if language_of(part) == phrases.language:
                break
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
    *first, last = words.split(" ")
    said = lang.table("cells.last_words", phrases.language).get(last, (last,))
    return phrases.say("argument_name", name=" ".join([*first, said[0]]))


def value_name(value: Any, schema: dict[str, Any], language: Language) -> str:
    """An enum value as the user would say it: itself, or its first synonym in their language."""
    text = inline(value)
    spellings = map(str, [text, *schema.get("synonyms", {}).get(text, ())])
    return next((word for word in spellings if language_of(word, language) == language), text)
