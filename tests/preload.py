"""What the process that tests fork their servers from does once, so that no server has to."""

import gc
from importlib import import_module

from reach import lang

MODULES = [
    "aiohttp",
    "reach.cli.main",
    "reach.models.encoder_files",
    "reach.serve.a2a.rpc",
    "reach.serve.app",
    "reach.serve.mcp.http",
    "reach.serve.process",
    "uvloop",
]

gc.disable()
for module in MODULES:
    import_module(module)
for grammar in ("addresses", "clocks", "dates", "durations", "labels"):
    lang.grammars(grammar)
# A collection in a forked process would copy every page that it walks.
gc.freeze()
gc.enable()
