"""Every client trusts the same certificates: the system's, or those in the file `SSL_CERT_FILE`."""

import ssl
from functools import cache


@cache
def trusted() -> ssl.SSLContext:
    """The certificate authorities to trust. Reading them holds up the event loop, so it is done once."""
    return ssl.create_default_context()
