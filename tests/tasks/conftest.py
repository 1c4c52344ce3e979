import shutil
import subprocess

import pytest

from reach import Reach
from tests.support import REACH
from tests.tasks.desk import Desk


@pytest.fixture(scope="session")
def _imported(tmp_path_factory):
    desk, folder = Desk(), tmp_path_factory.mktemp("desk")
    with desk.running() as url:
        command = [REACH, "import", "openapi", f"{url}/openapi.json", "--catalog", folder, "--name", "desk"]
        subprocess.run([*command, "--url", url], check=True, capture_output=True)
        yield desk, folder


@pytest.fixture
def desk(_imported):
    _imported[0].reset()
    return _imported[0]


@pytest.fixture
def folder(_imported, tmp_path):
    return shutil.copytree(_imported[1], tmp_path / "catalog")


@pytest.fixture
async def say(desk, folder):
    """Says each message in one conversation, and gives the last answer."""
    async with Reach.load(folder) as reach:

        async def say(*texts, user="Noor Hadley"):
            for text in texts:
                context = reach.context(user=user, session="desk", now="2027-03-10T12:00:00Z")
                answer = await reach.ask(text, context)
            return answer

        yield say


@pytest.fixture(scope="module")
def _served(system, tmp_path_factory):
    folder = tmp_path_factory.mktemp("system")
    with system.running() as url:
        command = [REACH, "import", "openapi", f"{url}/openapi.json", "--catalog", folder, "--name", "system"]
        subprocess.run([*command, "--url", url], check=True, capture_output=True)
        yield folder


@pytest.fixture
async def order(system, _served, request):
    """Says each message to the module's `system`, then yes to every preview.

    Gives the last answer and what was written.
    """
    async with Reach.load(_served) as reach:

        async def order(*texts):
            system.reset()
            session = f"{request.node.name}{texts}"[-120:]
            context = {"user": "ada", "session": session, "now": "2027-03-10T12:00:00Z"}
            for text in texts:
                answer = await reach.ask(text, **context)
            while answer.status in ("awaiting_confirmation", "awaiting_approval"):
                if answer.status == "awaiting_approval":
                    return answer, [*system.writes, "put to an approver"]
                answer = await reach.ask("yes", **context)
            return answer, system.writes

        yield order
