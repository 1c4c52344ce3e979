"""A database URL's options, as the databases' own clients spell them, in the terms of our drivers.

Files are looked for from `root`. An option that cannot be used raises `InputError`.
"""

import ssl
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from reach.errors import InputError

_POSTGRES_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# The driver reads these as libpq does, but only from a URL.
_POSTGRES_OWN = (
    *_POSTGRES_FILES, "sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version",
    "ssl_max_protocol_version", "target_session_attrs", "application_name", "options",
)  # fmt: skip
_REDIS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_MYSQL_MODES = ("disabled", "preferred", "required", "verify_ca", "verify_identity")


def postgres_options(query: Mapping[str, Any], root: Path) -> tuple[dict[str, Any], ...]:
    """Unknown options, those that the driver reads from a URL, and its further arguments."""
    rest = {name: value for name, value in query.items() if not name.startswith("keepalives")}
    own = {name: rest.pop(name) for name in _POSTGRES_OWN if name in rest}
    arguments: dict[str, Any] = {"server_settings": {"DateStyle": "ISO"}}
    # The driver cannot bind a login to its channel. A verified server guards against the same attack.
    if rest.pop("channel_binding", None) == "require":
        own = {"sslrootcert": "system"} | own
        own["sslmode"] = "verify-full"
    if own.get("sslrootcert") == "system":
        arguments["ssl"] = _context(None, *(_file(own, name, root) for name in ("sslcert", "sslkey")))
        del own["sslrootcert"]
    own |= {name: _file(own, name, root) for name in _POSTGRES_FILES if name in own}
    if "connect_timeout" in rest:
        arguments["timeout"] = _seconds(rest.pop("connect_timeout"))
    return rest, {"application_name": "agent-reach"} | own, arguments


def mysql_options(query: Mapping[str, Any], root: Path) -> tuple[dict[str, Any], dict[str, Any], bool]:
    """What stays in the URL, the driver's further arguments, and whether encryption is required."""
    rest = {name.replace("-", "_").lower(): value for name, value in query.items()}
    authority, certificate, key = (_file(rest, name, root) for name in ("ssl_ca", "ssl_cert", "ssl_key"))
    default = "verify_ca" if authority else "required" if certificate else "disabled"
    mode = str(rest.get("ssl_mode", rest.get("sslmode", default))).lower()
    if mode not in _MYSQL_MODES:
        raise InputError(f"`ssl-mode` must be one of {', '.join(_MYSQL_MODES).upper()}.")
    arguments: dict[str, Any] = {}
    if mode != "disabled":
        context = arguments["ssl"] = _context(authority, certificate, key)
        context.check_hostname = mode == "verify_identity"
        context.verify_mode = ssl.CERT_REQUIRED if mode.startswith("verify") else ssl.CERT_NONE
    if "connect_timeout" in rest:
        arguments["connect_timeout"] = _seconds(rest["connect_timeout"])
    taken = ("ssl_mode", "sslmode", "ssl_ca", "ssl_cert", "ssl_key", "connect_timeout")
    kept = {name: value for name, value in rest.items() if name not in taken}
    return {"charset": "utf8mb4"} | kept, arguments, mode not in ("disabled", "preferred")


def redis_url(url: str, root: Path) -> str:
    """The same URL, with whole paths for its files."""
    address, _, query = url.partition("?")
    options = dict(parse_qsl(query))
    files = {name: _file(options, name, root) for name in _REDIS_FILES if name in options}
    return f"{address}?{urlencode(options | files)}" if files else url


def _context(authority: str | None, certificate: str | None, key: str | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=authority)
        if certificate:
            context.load_cert_chain(certificate, key)
    except ssl.SSLError as error:
        raise InputError(f"A certificate that the address names is not usable: {error}") from None
    return context


def _file(options: Mapping[str, Any], name: str, root: Path) -> str | None:
    if name not in options:
        return None
    if not (path := root / Path(str(options[name])).expanduser()).is_file():
        raise InputError(f"There is no file {options[name]}, which `{name}` names.")
    return str(path)


def _seconds(text: Any) -> int | None:
    """Zero is no limit of its own; the call's still holds."""
    if not str(text).isdecimal():
        raise InputError("`connect_timeout` must be a whole number of seconds.")
    return int(text) or None
