import re
import subprocess
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from reach.catalog.yamlio import write_yaml
from reach.cli.init_command import write_new
from reach_shop import catalog_files
from reach_shop.app import running
from tests.console.library import CALLERS, KEYS, write_library
from tests.console.tracker import write_tracker
from tests.support import chromium, program, redis_server, serving

expect.set_options(timeout=30_000)
FEWER_PROCESSES = ["--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"]


@contextmanager
def _served(folder, *options):
    """A real `reach serve`, whose terminal is the file `terminal`."""
    terminal = folder.parent / f"{folder.name}.terminal"
    with serving(folder, *options, terminal=terminal) as url, httpx.Client(base_url=url, timeout=60) as http:

        def post(path, caller="lead", headers=(), **body):
            key = {"Authorization": f"Bearer {KEYS.get(caller, caller)}"}
            path = path if path.startswith("/") else f"/console/api/{path}"
            return http.post(path, json=body, headers=key | dict(headers))

        def get(path, caller="lead", **body):
            reply = post(path, caller, **body)
            assert reply.status_code == 200, reply.text
            return reply.json()

        yield SimpleNamespace(url=url, folder=folder, terminal=terminal, http=http, post=post, get=get)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its catalog is below the root of a git repository, as a team's often is."""
    repository = tmp_path_factory.mktemp("repository")
    folder = write_library(repository / "catalog")
    subprocess.run([program("git"), "init", "-q", repository], check=True)
    with _served(folder) as served:
        yield served


@pytest.fixture(scope="module")
def keyless(tmp_path_factory):
    with _served(write_library(tmp_path_factory.mktemp("keyless") / "catalog", keys=False)) as served:
        yield served


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory):
    with _served(write_library(tmp_path_factory.mktemp("two") / "catalog"), "--workers", 2) as served:
        yield served


@pytest.fixture(scope="module")
def tracker(tmp_path_factory):
    with _served(write_tracker(tmp_path_factory.mktemp("tracker") / "catalog")) as served:
        yield served


@pytest.fixture(scope="module", params=["sqlite", "redis, two workers"])
def shop(request, tmp_path_factory):
    """The sample shop with keys, below the root of a git repository."""
    folder = tmp_path_factory.mktemp("shop") / "catalog"
    subprocess.run([program("git"), "init", "-q", folder.parent], check=True)
    with ExitStack() as stack:
        files, url = catalog_files(), stack.enter_context(running())
        settings, options = {"encoder": "none", "callers": CALLERS}, []
        if request.param != "sqlite":
            settings["store"], options = stack.enter_context(redis_server(folder.parent)), ["--workers", 2]
        files["reach.yaml"] = re.sub(r"\$\{SHOP_URL[^}]*\}", url, files["reach.yaml"]) + write_yaml(settings)
        # Each save runs every case twice, and one is enough here. The playground starts as its user.
        files = {name: text.partition("\ncases:")[0] + "\n" for name, text in files.items()}
        files["intents/out_of_scope.yaml"] = "id: song\ncases: [{text: Sing, expect: [], user: alice}]\n"
        write_new(folder, files)
        served = stack.enter_context(_served(folder, *options))
        served.store = settings.get("store", f"sqlite:///{folder}/.reach/state.db")
        yield served


# Playwright's blocking API keeps an event loop running, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=FEWER_PROCESSES)


@pytest.fixture
def page(browser):
    """A test fails on any script error, refusal by the page's policy, or request to another host."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 900}), []
    context.on("weberror", lambda fault: faults.append(str(fault.error)))
    context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    context.on("request", lambda request: "//127.0.0.1:" not in request.url and faults.append(request.url))
    # So that a test can bring the next poll forward.
    context.clock.install()
    yield context.new_page()
    context.close()
    assert faults == []
