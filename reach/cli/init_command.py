"""`reach init`: write a catalog that works as it is, to edit into one's own."""

import re
import secrets
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from reach.cli.options import add_json
from reach.cli.output import print_json
from reach.errors import InputError

STARTER = Path(__file__).with_name("starter")


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("folder", nargs="?", metavar="DIR", help="the same as --catalog")
    parser.add_argument("--sample", action="store_true", help="the whole sample shop, not the small starter")
    add_json(parser)


def run(args: Namespace) -> int:
    """Writes the starter or the sample, and prints what to try."""
    from reach_shop import CUSTOMERS, catalog_files

    folder = Path(args.folder or args.catalog)
    files = catalog_files() if args.sample else _starter_files()
    name = _unique_name(folder)
    files["reach.yaml"] = re.sub(r"(?m)^name: .*", f"name: {name}", files["reach.yaml"])
    if not (folder / ".gitignore").exists():
        files[".gitignore"] = ".reach/\n__pycache__/\n"
    write_new(folder, files)

    ask = "reach ask" if folder == Path() else f"reach ask --catalog {shlex.quote(str(folder))}"
    steps = [f'{ask} "What have I booked?"', f'{ask} "Cancel my massage"']
    if args.sample:
        steps = ["python -m reach_shop &", f'{ask} --user {CUSTOMERS[0]} "Where is my speaker?"']
    if args.json:
        print_json({"folder": folder.resolve(), "name": name, "files": sorted(files), "next": steps})
    else:
        print(f"Wrote the catalog `{name}` to {folder.resolve()}. Try it:\n")
        print(*(f"  {step}" for step in steps), sep="\n")
        print("\nThen edit capabilities/ and intents/, or bring in an API with `reach import openapi FILE`.")
    return 0


def write_new(folder: Path, files: dict[str, str]) -> None:
    """Write files into a folder; none of them, if one is there already."""
    if taken := [name for name in files if (folder / name).exists() or (folder / name).is_symlink()]:
        raise InputError(f"{folder / min(taken, key=len)} exists, so nothing was written. Name a new folder.")
    for parent in {(folder / name).parent for name in files}:
        parent.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        with open(folder / name, "x", encoding="utf-8") as file:
            file.write(text)


def _starter_files() -> dict[str, str]:
    paths = (path for path in STARTER.rglob("*") if path.suffix in (".yaml", ".json", ".py"))
    return {path.relative_to(STARTER).as_posix(): path.read_text("utf-8") for path in paths}


def _unique_name(folder: Path) -> str:
    """Two agents of one name would take each other's calls for a loop."""
    words = re.findall(r"[a-z0-9]+", folder.resolve().name.lower())
    return f"{'-'.join(words)[:40] or 'reach'}-{secrets.token_hex(3)}"
