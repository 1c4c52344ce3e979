"""The steps from a source's capabilities to its resources, in order."""

from collections import defaultdict
from collections.abc import Container, Sequence

from reach.inference.addresses import keep_addresses
from reach.inference.conventions import share_conventions
from reach.inference.copies import fold_copies, unlink_copies
from reach.inference.dictionaries import dictionaries
from reach.inference.display import add_label, add_time, shown
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.embedded_rows import add_held_read, add_holder, mark_details, place_in_held
from reach.inference.endpoint import Endpoint
from reach.inference.fields import add_codes_from_prose, add_fields, add_key, drop_borrowed_key
from reach.inference.grouping import group
from reach.inference.memberships import add_memberships, place_in_membership
from reach.inference.nesting import add_parent
from reach.inference.owners import place_by_meaning, place_by_reference, place_of
from reach.inference.reads import add_reads, own_row
from reach.inference.references import key_by_name, link, link_as_arguments_say
from reach.inference.shape import Data, without_empty
from reach.inference.states import add_verbs
from reach.inference.subsets import add_subsets
from reach.inference.vacancies import vacancies
from reach.inference.verbs import VerbDraft, verbs_of
from reach.inference.wording import add_other_nouns, add_written_nouns, name_fields, name_resources

MANY_RESOURCES = 40


def infer_resources(endpoints: Sequence[Endpoint], preface: str = "") -> list[Data]:
    """The plain data of each resource's file. `preface` is what the source says of itself as a whole."""
    drafts = group(endpoints)
    name_resources(drafts)
    places = {endpoint: place_of(endpoint, drafts) for endpoint in endpoints if endpoint.writes}
    for endpoint, place in places.items():
        if place and not place.action and endpoint not in place.draft.writes:
            place.draft.writes.append(endpoint)
    add_written_nouns(drafts)
    for draft in drafts:
        add_fields(draft, drafts)
        add_codes_from_prose(draft, preface)
        add_key(draft, drafts)
        add_label(draft)
    key_by_name(drafts)
    share_conventions(drafts, preface)
    for draft in drafts:
        keep_addresses(draft)
        drop_borrowed_key(draft, drafts)
        for found in draft.fields.values():
            link(found, draft, drafts)
        link_as_arguments_say(draft, drafts)
        unlink_copies(draft, drafts)
        # A label that has turned out to be a reference is none.
        add_label(draft)
    for draft in drafts:
        writes = [endpoint for endpoint, place in places.items() if place and place.draft is draft]
        fold_copies(draft, drafts, writes)
        add_label(draft)
        add_time(draft)
    for draft in drafts:
        add_parent(draft, drafts)
        mark_details(draft)
    for draft in drafts:
        add_holder(draft, drafts)
        name_fields(draft, drafts)
    # In a large source these are many, and their words would be mistaken for others.
    if len(drafts) <= MANY_RESOURCES:
        add_other_nouns(drafts)
    for draft in drafts if len(drafts) <= MANY_RESOURCES else ():
        add_memberships(draft, drafts)
    tables = dictionaries(drafts)
    written: dict[ResourceDraft, list[VerbDraft]] = defaultdict(list)
    for endpoint, by_address in places.items():
        better = place_in_held(endpoint, drafts) or place_in_membership(endpoint, drafts)
        better = better or place_by_reference(endpoint, by_address, drafts)
        if place := better or by_address or place_by_meaning(endpoint, drafts):
            written[place.draft] += verbs_of(endpoint, place, drafts, preface)
    for draft in drafts:
        add_reads(draft, drafts)
        add_verbs(draft, written[draft])
        add_subsets(draft, drafts)
    for draft in drafts:
        add_held_read(draft)
    return [_data(draft, drafts) for draft in (*_useful(drafts), *tables, *vacancies(drafts))]


def renamed(resources: list[Data], taken: Container[str], prefix: str) -> list[Data]:
    """The resources, with a prefix on each id that another source's resource has."""
    ids = {one["id"]: f"{prefix}_{one['id']}" for one in resources if one["id"] in taken}
    for resource in resources:
        arguments = (
            one for verb in resource.get("verbs", {}).values() for one in verb.get("arguments", {}).values()
        )
        for attribute in (*resource.get("fields", {}).values(), *arguments):
            if attribute.get("refers_to") in ids:
                attribute["refers_to"] = ids[attribute["refers_to"]]
    return [resource | {"id": ids.get(resource["id"], resource["id"])} for resource in resources]


def _useful(drafts: ResourceDrafts) -> list[ResourceDraft]:
    """Those that can be read or changed, and those that they refer to."""
    kept = [d for d in drafts if d.fields and (d.reads or d.me or d.verbs) and not d.is_held]
    if len(kept) > MANY_RESOURCES:
        kept = [draft for draft in kept if not _is_marginal(draft)]
    for draft in kept:
        arguments = (one for verb in draft.verbs.values() for one in verb.get("arguments", {}).values())
        ids = [
            *(one.refers_to for one in draft.fields.values()),
            *(one.get("refers_to") for one in arguments),
        ]
        kept += [target for target in map(drafts.by_id, dict.fromkeys(ids)) if target and target not in kept]
    return kept


def _is_marginal(draft: ResourceDraft) -> bool:
    """In a large source: settings, templates and the like, whose words would only be mistaken for others."""
    if (
        draft.me
        or draft.is_a_view
        or not draft.endpoints
        or any(len(e.steps) == 1 and not e.in_path for e in draft.endpoints)
    ):
        return False
    is_general = any(not e.is_privileged and not e.is_mine for e in draft.lists)
    return not is_general or not (draft.verbs or (draft.key and draft.gets)) or not (draft.key or draft.label)


def _data(draft: ResourceDraft, drafts: ResourceDrafts) -> Data:
    return without_empty(
        {
            "id": draft.id,
            "words": list(draft.words),
            "key": draft.key,
            "within": draft.within,
            "label": list(draft.label),
            "show": shown(draft, drafts),
            "time": draft.time,
            "until": draft.until,
            "fields": {name: found.data() for name, found in draft.fields.items()},
            "reads": draft.reads,
            "me": own_row(draft.me) if draft.me else None,
            "verbs": draft.verbs,
        }
    )
