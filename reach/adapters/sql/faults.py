"""Sort a database's error by what it means for the call."""

import sqlite3
import ssl
from typing import Any

from sqlalchemy.exc import NoSuchTableError, StatementError

from reach.adapters.base import AdapterError, NotSent, OutcomeUnknown, Outgoing, Refused
from reach.adapters.messages import ErrorText
from reach.adapters.outcome import shortened
from reach.adapters.sql.clients import denied

# Each table gives the kind of fault: an error type, `denied`, `busy` (rolled back), `slow` or `lost`.
# By SQLSTATE, or by its class.
_POSTGRES = {
    "23505": "conflict", "23P01": "conflict", "42501": "denied", "57014": "slow", "55P03": "busy",
    "0A000": "misconfigured", "40003": "lost",
    "08": "lost", "57": "lost", "58": "lost", "XX": "lost", "22": "invalid_argument", "23": "business_error",
    "28": "denied", "40": "busy", "53": "busy", "P0": "business_error",
}  # fmt: skip
_MYSQL = {
    **dict.fromkeys([1062, 1586], "conflict"),
    **dict.fromkeys([1048, 1451, 1452, 1644, 3819, 4025], "business_error"),
    **dict.fromkeys([1264, 1265, 1267, 1270, 1292, 1366, 1406, 1690], "invalid_argument"),
    **dict.fromkeys([1044, 1045, 1142, 1143, 1227, 1370, 1698], "denied"),
    **dict.fromkeys([1040, 1203, 1205, 1213], "busy"),
    **dict.fromkeys([1969, 3024], "slow"),
    **dict.fromkeys([0, 1053, 1180, 1317, 1927, 2003, 2006, 2013, 2014, 2055, 4031], "lost"),
}
# By the start of the result code's name.
_SQLITE = {
    "SQLITE_CONSTRAINT_UNIQUE": "conflict",
    "SQLITE_CONSTRAINT_PRIMARYKEY": "conflict",
    "SQLITE_CONSTRAINT": "business_error",
    "SQLITE_MISMATCH": "invalid_argument",
    "SQLITE_TOOBIG": "invalid_argument",
    "SQLITE_BUSY": "busy",
    "SQLITE_LOCKED": "busy",
    "SQLITE_FULL": "busy",
    "SQLITE_IOERR": "lost",
}


def sorted_fault(call: Outgoing[Any], error: BaseException) -> AdapterError:
    """Turns a driver's error into a refusal, "never sent" or "outcome unknown"."""
    if isinstance(error, NoSuchTableError):
        return Refused("misconfigured", f"The database has no table `{str(error).strip('`')}`.")
    if isinstance(error, StatementError) and error.orig:
        error = error.orig
    if isinstance(error, ssl.SSLCertVerificationError) or "CERTIFICATE_VERIFY_FAILED" in str(error.__cause__):
        fix = "Name its authority in the upstream's `url`, with `sslrootcert` or `ssl-ca`."
        return Refused("misconfigured", f"The database's certificate is not trusted. {fix}")
    kind, code, text = _read(error)
    # Lines after the first quote the row, which may be another user's.
    message = ErrorText(
        "database_said", cause=shortened(text.strip().partition(chr(10))[0]) or type(error).__name__
    )
    match kind:
        case "conflict" | "business_error" | "invalid_argument" | "misconfigured":
            return Refused(kind, message, code=code)
        case "denied":
            return denied(call, message, code)
    if call.unsent and isinstance(error, TypeError | ValueError):
        return Refused(
            "misconfigured", f"The driver does not take the options in the upstream's `url`: {text}"
        )
    fault = NotSent if call.unsent or kind == "busy" else OutcomeUnknown
    return fault(message, code=code, timed_out=kind == "slow")


def _read(error: BaseException) -> tuple[str, int | str | None, str]:
    if isinstance(error, sqlite3.Error):
        name = getattr(error, "sqlite_errorname", None)
        if str(error).startswith("user-defined"):
            return "misconfigured", name, "A stored value is not the number or time that its field declares."
        kinds = (kind for start, kind in _SQLITE.items() if name and name.startswith(start))
        return next(kinds, "misconfigured"), name, str(error)
    if state := getattr(error, "sqlstate", None) if "mysql" not in type(error).__module__ else None:
        kind = _POSTGRES.get(state) or _POSTGRES.get(state[:2], "misconfigured")
        return kind, state, str(error.__cause__ or error)
    if type(error).__module__.startswith("pymysql") and len(error.args) == 2:
        return _MYSQL.get(error.args[0], "misconfigured"), error.args[0], str(error.args[1])
    # A value that the driver could not even send.
    if isinstance(error, OverflowError | UnicodeEncodeError):
        return "invalid_argument", None, str(error)
    return "lost", None, str(error)
