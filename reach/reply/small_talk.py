"""Replies to requests that lead to no call."""

from reach.catalog import Contract
from reach.reply.phrases import Phrasebook
from reach.text import localized
from reach.types.intent import Parse

MAX_GROUPS = 12
MAX_NAMES_IN_GROUP = 4


def word_no_action(parse: Parse, usable: list[Contract], phrases: Phrasebook) -> str:
    """The reply to small talk, or to a request that nothing serves."""
    if parse.small_talk == "help":
        return phrases.say("help", list=_overview(usable, phrases))
    if parse.small_talk:
        return phrases.say(parse.small_talk)
    if parse.withheld:
        return phrases.say("withheld", names=phrases.names(parse.withheld))
    if parse.unserved:
        return phrases.say("unserved", words="; ".join(parse.unserved))
    return phrases.say("out_of_scope")


def _overview(usable: list[Contract], phrases: Phrasebook) -> str:
    groups: dict[str | None, list[str]] = {}
    for contract in usable:
        groups.setdefault(contract.domain, []).append(contract.id)
    if len(groups) == 1:
        lines = [phrases.name(contract.id) for contract in usable[: MAX_GROUPS + 1]]
    else:
        lines = [_group(domain, ids, phrases) for domain, ids in list(groups.items())[: MAX_GROUPS + 1]]
    return "\n".join(
        f"- {line}" for line in (lines if len(lines) <= MAX_GROUPS else [*lines[:MAX_GROUPS], "…"])
    )


def _group(domain_id: str | None, ids: list[str], phrases: Phrasebook) -> str:
    names = phrases.names(ids[:MAX_NAMES_IN_GROUP]) + ("…" if len(ids) > MAX_NAMES_IN_GROUP else "")
    domain = phrases.catalog.domains.get(domain_id or "")
    if domain is None:
        return names
    title = localized(domain.title, phrases.language) if domain.title else domain.id.replace("_", " ")
    return phrases.say("help_group", name=title, names=names)
