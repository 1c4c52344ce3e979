"""How words are linked, on resources that the desk does not have."""

from datetime import UTC, datetime

import pytest
import yaml

from reach.catalog import load_catalog
from reach.lang.en.inflection import are_forms
from reach.parse.tasks.lexicon import lexicon_of
from reach.parse.tasks.word_linking import link_text
from reach.parse.values.normalized import normalize

SHIPMENT = {
    "id": "shipment",
    "words": ["shipment", "运单"],
    "key": "id",
    "fields": {
        "id": {"type": "integer"},
        "status": {"codes": {"shipped": ["shipped"], "rejected": ["rejected"], "held": ["awaiting parts"]}},
        "kind": {"codes": {"medication": ["medication"], "ups": ["ups"]}},
        "serial_number": {},
        "stock": {"type": "integer"},
    },
}


@pytest.fixture(scope="module")
def meanings(tmp_path_factory):
    root = tmp_path_factory.mktemp("catalog")
    (root / "resources").mkdir()
    (root / "reach.yaml").write_text("encoder: none\n")
    (root / "resources" / "shipment.yaml").write_text(yaml.safe_dump(SHIPMENT))
    lexicon = lexicon_of(load_catalog(root))

    def of(text, words):
        linked = link_text(normalize(text), lexicon, datetime(2027, 3, 10, tzinfo=UTC))
        found = (m for span, found in linked.meanings.items() if linked.raw(*span) == words for m in found)
        return {(m.kind, *(m.values or [m.name or m.resource])) for m in found if m.kind != "light"}

    return of


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("which ones got knocked back", "knocked back", {("code", "rejected")}),
        ("anything waiting on parts", "waiting on parts", {("code", "held")}),
        ("serial no for 7", "serial no", {("field", "serial_number")}),
        ("list the shipments", "shipments", {("resource", "shipment")}),
        ("medical shipments", "medical", set()),
        ("anything stuck", "stuck", set()),
        ("差旅费多少", "差", set()),
    ],
)
def test_words_mean_this_and_no_more(meanings, text, words, expected):
    assert meanings(text, words) == expected


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("ship", "shipped", True),
        ("damage", "damaged", True),
        ("calls", "called", True),
        ("medical", "medication", False),
    ],
)
def test_an_inflected_word_is_a_form_and_a_derived_one_is_not(one, other, same):
    assert are_forms(one, other) is same
