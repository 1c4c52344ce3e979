"""`demo`, `init`, `ask`, `chat` and `call`. Each runs as a real process at least once."""

import io
import json
import os
import pty
import shlex
import signal
import subprocess
from functools import partial
from importlib.metadata import version

import httpx
import pytest

from reach.catalog import load_catalog
from reach.cli.main import main
from reach.cli.output import printable
from reach_shop import CONVERSATION
from reach_shop.app import running
from tests.forking import run_reach
from tests.support import REACH, free_port, listening

CANCEL = ["call", "booking.cancel", "--params", '{"booking_no": "BK1002"}']


@pytest.fixture
def process(tmp_path):
    """Runs a command as a process of its own."""

    def run(*argv, input="", **environment):
        options = {"cwd": tmp_path, "env": os.environ | environment, "capture_output": True, "text": True}
        done = subprocess.run([REACH, *argv], input=input, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def reach(tmp_path, monkeypatch, capfd):
    """Runs a command in this process, which saves loading the program."""
    monkeypatch.chdir(tmp_path)

    def run(*argv, input=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(input.encode()), "utf-8"))
        capfd.readouterr()
        return subprocess.CompletedProcess(argv, main(list(argv)), *capfd.readouterr())

    return run


@pytest.fixture
def statuses(reach, tmp_path):
    """Writes the starter; tells what its bookings' statuses are."""
    assert reach("init").returncode == 0
    return lambda: [booking["status"] for booking in json.loads((tmp_path / "bookings.json").read_text())]


def advised(done):
    """The command that the last line of advice gives."""
    return shlex.split(done.stderr.splitlines()[-1].partition(": reach ")[2])


def test_the_demo_plays_a_conversation_and_leaves_nothing(process, tmp_path):
    done = process("demo", TMPDIR=str(tmp_path))
    assert done.returncode == 0
    for words in (*CONVERSATION, "track_return", "slice", "notice.create: succeeded", "杭州", "128"):
        assert words in done.stdout
    assert not list(tmp_path.iterdir())


def test_the_demo_answers_one_request(reach):
    answer = json.loads(reach("demo", CONVERSATION[1], "--then", "yes", "--json", "--user", "bob").stdout)
    assert answer["status"] == "succeeded" and "Sewing machine" in answer["reply"]
    paused = reach("demo", CONVERSATION[1])
    assert paused.returncode == 0 and "--then" in paused.stderr


def test_the_demo_serves_until_it_is_stopped(tmp_path):
    port, environment = free_port(), os.environ | {"TMPDIR": str(tmp_path)}
    with listening([REACH, "demo", "--serve", "--port", port], port, env=environment) as process:
        body = {"text": CONVERSATION[0], "user": "alice"}
        answer = httpx.post(f"http://127.0.0.1:{port}/v1/ask", json=body, timeout=60, trust_env=False).json()
    assert "杭州" in answer["reply"]
    assert process.returncode == 0 and not list(tmp_path.iterdir())


def test_what_init_suggests_works(tmp_path):
    process = partial(run_reach, cwd=tmp_path)
    first, second = (
        shlex.split(step)[1:] for step in json.loads(process("init", "my salon", "--json").stdout)["next"]
    )
    listed = process(*first)
    assert listed.returncode == 0 and "Yoga class" in listed.stdout
    asked = process(*second, "--user", "a b")
    assert asked.returncode == 3 and "Cancel Massage?" in asked.stdout
    assert "cancelled" not in (tmp_path / "my salon" / "bookings.json").read_text()
    confirmed = process(*advised(asked))
    assert confirmed.returncode == 0 and "Massage on Wednesday 16:30 is cancelled" in confirmed.stdout


def test_init_names_each_catalog_apart_and_overwrites_nothing(reach, tmp_path):
    for folder in ("a/x", "b/x"):
        reach("init", "--catalog", folder)
    assert load_catalog(tmp_path / "a/x").name != load_catalog(tmp_path / "b/x").name
    (tmp_path / "c").mkdir()
    (tmp_path / "c" / "reach.yaml").write_text("mine")
    refused = reach("init", "c")
    assert refused.returncode == 2 and "reach.yaml exists" in refused.stderr
    assert [path.read_text() for path in (tmp_path / "c").iterdir()] == ["mine"]


def test_the_sample_can_be_copied_and_an_approval_followed(reach, monkeypatch):
    reach("init", "--sample")
    with running() as url:
        monkeypatch.setenv("SHOP_URL", url)
        waiting = reach("call", "restart.create", "--params", '{"host": "prod-db-01"}')
        assert waiting.returncode == 3
        assert reach(*advised(waiting)).returncode == 0
        assert "healthy" in reach("ask", "Is prod-db-01 up?").stdout


def test_ask_tells_by_its_exit_status(reach, process, statuses):
    unrelated = reach("ask", "--json", "Who", "painted", "the", "Mona", "Lisa?")
    assert (unrelated.returncode, json.loads(unrelated.stdout)["status"]) == (1, "out_of_scope")
    for argv, words in [
        ([" "], "empty"),
        (["x" * 8001], "8,000"),
        (["hi", "--catalog", "nowhere"], "not a catalog"),
    ]:
        refused = reach("ask", *argv)
        assert refused.returncode == 2 and words in refused.stderr
    refused = process("ask", "caf\udce9")
    assert refused.returncode == 2 and "UTF-8" in refused.stderr


def test_chat_keeps_one_session_and_survives_a_bad_line(process, statuses):
    done = process(
        "chat", "--json", input=f"Cancel my haircut\n\n{'x' * 9000}\nyes\nexit\nCancel my massage\n"
    )
    assert [json.loads(line)["status"] for line in done.stdout.splitlines()] == [
        "awaiting_confirmation",
        "succeeded",
    ]
    assert statuses() == ["cancelled", "confirmed", "confirmed"]


def test_a_call_writes_only_once_confirmed(reach, statuses):
    dry = reach(*CANCEL, "--dry-run")
    assert (dry.returncode, json.loads(dry.stdout)["function"]) == (0, "bookings:cancel")
    first = reach(*CANCEL, "--user", "ada")
    assert first.returncode == 3 and "cancelled" not in statuses()
    assert reach("call", advised(first)[-1], "--user", "eve").returncode == 1
    assert reach(*advised(first)).returncode == 0
    assert statuses() == ["confirmed", "cancelled", "confirmed"]


def test_yes_confirms_and_a_key_replays(reach, statuses):
    argv = ["call", "booking.cancel", "--params", "-", "--yes", "--idempotency-key", "k", "--json"]
    envelopes = [json.loads(reach(*argv, input=CANCEL[-1]).stdout) for _ in range(2)]
    assert [(envelope["ok"], envelope["replayed"]) for envelope in envelopes] == [(True, False), (True, True)]


@pytest.mark.parametrize(
    ("params", "code", "words"),
    [("{a: 1}", 2, "not valid JSON"), ("[]", 2, "JSON object"), ("{}", 1, "booking_no")],
)
def test_bad_params_are_explained(reach, statuses, params, code, words):
    done = reach("call", "booking.cancel", "--params", params)
    assert done.returncode == code and words in done.stderr


@pytest.mark.parametrize(
    ("typed", "code", "status"),
    [("yes\n", 0, "cancelled"), ("ok wait\n", 1, "confirmed"), (None, 130, "confirmed")],
)
def test_a_terminal_is_asked(statuses, tmp_path, typed, code, status):
    ours, theirs = pty.openpty()
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        [REACH, *CANCEL], cwd=tmp_path, stdin=theirs, stdout=theirs, stderr=theirs, **restore
    ) as process:
        os.close(theirs)
        seen = b""
        while b"[yes/no]" not in seen:
            seen += os.read(ours, 1000)
        os.write(ours, typed.encode()) if typed else process.send_signal(signal.SIGINT)
        assert process.wait(60) == code
    os.close(ours)
    assert statuses()[1] == status


def test_plain_output_loads_nothing_heavy(process, statuses):
    imports = process("ask", "Show my bookings", PYTHONPROFILEIMPORTTIME="1").stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "reach.cli.output" in loaded and loaded.isdisjoint({"rich", "litellm", "fastapi", "sqlalchemy"})


def test_a_result_cannot_steer_the_terminal():
    assert printable("a\x1b[2Jb\r\n\tc") == "a\ufffd[2Jb\n\tc"


def test_it_tells_its_version(reach, capfd):
    with pytest.raises(SystemExit, match="0"):
        reach("--version")
    assert capfd.readouterr().out == f"agent-reach {version('agent-reach')}\n"


def test_an_attribute_fills_a_bound_argument(reach, statuses, tmp_path):
    with (tmp_path / "capabilities/booking.cancel.yaml").open("a") as contract:
        contract.write("bind: {booking_no: user.booking}\n")
    argv = ["call", "booking.cancel", "--yes", "--user", "ada", "--attribute"]
    assert reach(*argv, "booking=BK1003").returncode == 0
    assert statuses() == ["confirmed", "confirmed", "cancelled"]
    with pytest.raises(SystemExit, match="2"):
        reach(*argv, "booking")
