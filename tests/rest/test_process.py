"""`reach serve` as a process: with no keys, with workers, edited, stopped, and without its store."""

import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.forking import run_reach
from tests.rest.office import KEYS, call, client, write_office
from tests.support import REACH, free_port, listening, redis_server, serving


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def refusal(catalog, *options):
    result = run_reach("serve", "--catalog", catalog, "--port", free_port(), *options)
    assert result.returncode == 2 and "Traceback" not in result.stderr
    return result.stderr


def test_it_says_why_it_cannot_start(tmp_path, upstream):
    write_office(tmp_path, upstream, callers={}, store="memory://")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is taken" in refusal(tmp_path, "--port", str(taken.getsockname()[1]))
    assert "Add a caller" in refusal(tmp_path, "--host", "0.0.0.0")
    assert "in memory" in refusal(tmp_path, "--workers", "2")
    (tmp_path / "capabilities/bad.yaml").write_text(
        "id: x\ndescription: y\nauth: {level: read}\nadapter: {type: no}"
    )
    write_office(tmp_path, upstream)
    assert "bad.yaml:4" in refusal(tmp_path, "--workers", "2")


def test_with_no_callers_only_this_machines_pages_and_programs_get_in(tmp_path, upstream):
    with serving(write_office(tmp_path, upstream, callers={})) as url, client(url) as http:
        for headers in (
            {},
            {"Host": "localhost:1"},
            {"Host": "[::1]:1"},
            {"Origin": url},
            {"Authorization": "Bearer x"},
        ):
            assert call(http, "room.list", headers=headers).status_code == 200
        for name, value in [
            ("Host", "evil.example"),
            ("Host", "127.0.0.1.evil.example"),
            ("Origin", "https://evil.example"),
            ("Origin", "http://localhost.evil.example"),
            ("Origin", "null"),
        ]:
            assert {http.post(path, headers={name: value}).status_code for path in ("/v1/calls", "/mcp")} == {
                403
            }
        waiting = call(http, "room.demolish").json()
        assert http.post(f"/v1/approvals/{waiting['id']}", json={"approve": True}).status_code == 403


def test_a_changed_key_goes_live_and_revokes_its_tokens(tmp_path, upstream):
    with serving(write_office(tmp_path, upstream)) as url, client(url, "web") as old:
        token = old.post("/v1/tokens", json={"scopes": ["*"]}).json()["token"]
        settings = tmp_path / "reach.yaml"
        edited = settings.read_text().replace(KEYS["web"], "a-new-key")
        eventually(
            lambda: (
                settings.write_text(edited)
                and not time.sleep(0.5)
                and call(old, "room.list").status_code == 401
            )
        )
        with client(url, "a-new-key") as new, client(url, token) as agent:
            assert (call(new, "room.list").status_code, call(agent, "room.list").status_code) == (200, 401)


def test_workers_share_their_metrics_and_do_not_outlive_their_parent(tmp_path, upstream):
    port = free_port()
    argv = [REACH, "serve", "--catalog", write_office(tmp_path, upstream), "--port", port, "--workers", 2]
    with listening(argv, port, env=os.environ | {"TMPDIR": str(tmp_path)}) as parent:
        made = 0

        def both_have_counted():
            nonlocal made
            with client(f"http://127.0.0.1:{port}", "web") as web:
                made += call(web, "room.list").json()["ok"]
                families = text_string_to_metric_families(web.get("/metrics").text)
            assert (
                sum(s.value for family in families if family.name == "reach_calls" for s in family.samples)
                == made
            )
            return (
                sum(b"room.list" in file.read_bytes() for file in tmp_path.glob("reach-metrics-*/counter_*"))
                == 2
            )

        eventually(both_have_counted)
        workers = psutil.Process(parent.pid).children()
        parent.kill()
        eventually(lambda: all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers))


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_lets_a_running_write_finish(tmp_path, upstream, workers):
    port, before = free_port(), len(upstream.seen)
    argv = [
        REACH,
        "serve",
        "--catalog",
        write_office(tmp_path, upstream),
        "--port",
        port,
        "--workers",
        workers,
    ]
    with (
        listening(argv, port) as server,
        client(f"http://127.0.0.1:{port}", "web") as web,
        ThreadPoolExecutor() as pool,
    ):
        write = pool.submit(call, web, "room.paint", user="ada")
        eventually(lambda: len(upstream.seen) > before)
        server.terminate()
        assert write.result().json()["status"] == "succeeded"
        assert server.wait(60) == 0


def test_it_starts_without_its_store_refuses_writes_and_recovers(tmp_path, upstream):
    port, before = free_port(), len(upstream.seen)
    with (
        serving(write_office(tmp_path, upstream, store=f"redis://127.0.0.1:{port}")) as url,
        client(url, "web") as web,
    ):
        assert not call(web, "report.build", user="ada").json()["ok"]
        assert web.post("/v1/ask", json={"text": "Book a room"}).status_code == 503
        assert web.get("/metrics").status_code == 200 and len(upstream.seen) == before
        with redis_server(tmp_path, port=port):
            assert call(web, "report.build", user="ada").json()["status"] == "waiting_callback"
