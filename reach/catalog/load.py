"""Read a catalog's folder."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from reach.catalog.catalog import Catalog, CatalogItem
from reach.catalog.contract import Contract
from reach.catalog.domain import Domain
from reach.catalog.integrity import check_integrity
from reach.catalog.intent import IntentSpec
from reach.catalog.resource import Resource
from reach.catalog.resource_checks import without_invalid_parts
from reach.catalog.settings import Settings
from reach.catalog.validation import read_item, read_settings
from reach.errors import CatalogError, InputError, Problem
from reach.limits import MAX_CATALOG_FILE_BYTES

SETTINGS_FILE = "reach.yaml"
FOLDERS: dict[str, type[Contract | Domain | IntentSpec | Resource]] = {
    "capabilities": Contract,
    "domains": Domain,
    "intents": IntentSpec,
    "resources": Resource,
}


def load_catalog(
    folder: str | os.PathLike[str] = ".",
    *,
    edits: Mapping[str, str | None] | None = None,
    extra: Iterable[Contract] = (),
) -> Catalog:
    """Read and check a catalog. Raises `CatalogError` with every problem found.

    `edits` maps paths in the catalog to text that is read in place of the file (None: as if deleted).
    `extra` adds contracts that have no file.
    """
    root = Path(folder).resolve()
    if not any((root / name).exists() for name in (*FOLDERS, SETTINGS_FILE)):
        raise InputError(
            f"{folder} is not a catalog: it has no capabilities/ folder and no {SETTINGS_FILE}. "
            "Name one with --catalog, or make one with `reach init`."
        )
    edits = edits or {}
    files: dict[str, CatalogItem] = {}
    environment: dict[str, str] = {}
    problems: list[Problem] = []
    for file in sorted({*catalog_files(root), *edits}):
        if file in edits and edits[file] is None:
            continue
        try:
            source = edits.get(file) or _read(root, file)
            item = read_settings(source, file, environment) if file == SETTINGS_FILE else _item(source, file)
        except CatalogError as error:
            problems += error.problems
        else:
            if item is not None:
                files[file] = item
    if problems:
        raise CatalogError(problems)
    settings = files.get(SETTINGS_FILE)
    catalog = Catalog(
        [*(item for item in files.values() if isinstance(item, Contract)), *extra],
        (item for item in files.values() if isinstance(item, Domain)),
        (item for item in files.values() if isinstance(item, IntentSpec)),
        settings if isinstance(settings, Settings) else None,
        resources=(item for item in files.values() if isinstance(item, Resource)),
        root=root,
        files=files,
        environment=environment,
    )
    check_integrity(catalog)
    catalog.resources = without_invalid_parts(catalog.resources, catalog.capabilities)
    return catalog


def catalog_files(root: Path) -> list[str]:
    """The YAML files of a catalog, as paths from its root. Hidden files are editors' leftovers."""
    found = [SETTINGS_FILE] if (root / SETTINGS_FILE).is_file() else []
    for name in FOLDERS:
        for folder, subfolders, files in os.walk(root / name):
            subfolders[:] = [sub for sub in subfolders if not sub.startswith(".")]
            prefix = Path(folder).relative_to(root).as_posix()
            found += [f"{prefix}/{f}" for f in files if f.lower().endswith((".yaml", ".yml")) and f[0] != "."]
    return found


def _read(root: Path, file: str) -> bytes:
    try:
        with open(os.path.join(root, file), "rb") as stream:
            if os.fstat(stream.fileno()).st_size <= MAX_CATALOG_FILE_BYTES:
                return stream.read()
    except OSError as error:
        raise CatalogError([Problem(file, 1, f"{error.strerror}.", "Make it readable.")]) from None
    raise CatalogError(
        [Problem(file, 1, f"The file is over {MAX_CATALOG_FILE_BYTES >> 20} MB.", "Split it.")]
    )


# An unchanged file gives the very same object, so a reload can tell cheaply what changed.
@lru_cache(maxsize=200_000)
def _item(source: bytes | str, file: str) -> CatalogItem | None:
    return read_item(FOLDERS[file.partition("/")[0]], source, file)
