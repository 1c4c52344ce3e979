import json
from functools import cache

import pytest

from reach.catalog import load_catalog
from reach.tuning.importers.openapi import read
from reach.tuning.importers.writer import write
from tests.inference import further_styles, styles


@pytest.fixture(scope="session")
def imported(tmp_path_factory):
    """The catalog that importing one of the styles gives."""

    @cache
    def catalog_of(style):
        folder = tmp_path_factory.mktemp(style)
        (folder / "api.json").write_text(json.dumps((vars(styles) | vars(further_styles))[style]()), "utf-8")
        write(read(str(folder / "api.json")), folder / "catalog")
        return load_catalog(folder / "catalog")

    return catalog_of
