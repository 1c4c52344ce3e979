"""Private certificate authorities, for clients that do not take `reach.tls.trusted`."""

import os
from pathlib import Path

from reach.adapters.base import Refused

PRIVATE_AUTHORITY = "For a private certificate authority, set SSL_CERT_FILE."


def private_roots() -> bytes | None:
    """For gRPC, which has its own TLS."""
    name = os.environ.get("SSL_CERT_FILE")
    try:
        return Path(name).read_bytes() if name else None
    except OSError:
        raise Refused("misconfigured", "The file that SSL_CERT_FILE names cannot be read.") from None
