"""Full collections around a large reply. Each case has a process of its own, as the collector is one."""

import subprocess
import sys
from textwrap import dedent

import pytest

START = """
import gc, os, threading, time
from reach import collector
from reach.adapters.outcome import loads_reply

ROWS = b"[" + b'{"tags": []},' * 200_000 + b"{}]"
gc.collect()
gc.set_threshold(500, 7, 3)
seen = []
gc.callbacks.append(lambda phase, info: seen.append(info["generation"]))

def wait():
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()
"""
CASES = {
    "a large reply sets off only young ones": """
        collector.PUT_OFF_S = 600
        loads_reply(ROWS)
        assert set(seen) == {0, 1}
    """,
    "the program's thresholds come back": """
        collector.PUT_OFF_S = 0.05
        loads_reply(ROWS), loads_reply(ROWS)
        wait()
        assert gc.get_threshold() == (500, 7, 3)
    """,
    "thresholds that it sets meanwhile are kept": """
        collector.PUT_OFF_S = 0.05
        collector.put_off_full_collections()
        gc.set_threshold(1, 2, 30)
        wait()
        assert gc.get_threshold() == (1, 2, 30)
    """,
    "they are not put off for ever": """
        collector.PUT_OFF_S, collector.LONGEST_PUT_OFF_S = 600, 0.05
        collector.put_off_full_collections()
        wait()
        assert 2 in seen and gc.get_threshold() == (500, 7, 3)
    """,
    "a collector that is off is left alone": """
        gc.disable()
        loads_reply(ROWS)
        assert not seen and gc.get_threshold() == (500, 7, 3)
    """,
    "a forked child has them back": """
        collector.put_off_full_collections()
        if not os.fork():
            os._exit(gc.get_threshold() != (500, 7, 3))
        assert os.wait()[1] == 0
    """,
}


@pytest.mark.parametrize("case", CASES)
def test_full_collections(case):
    subprocess.run([sys.executable, "-c", START + dedent(CASES[case])], check=True, timeout=60)
