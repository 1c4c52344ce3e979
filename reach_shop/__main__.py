"""`python -m reach_shop`: serve the shop, freshly stocked, until interrupted."""

import argparse
import sys

from aiohttp import web

from reach_shop import CUSTOMERS, DEFAULT_PORT
from reach_shop.app import create_app


def main() -> None:
    """Serve the shop until it is stopped."""
    parser = argparse.ArgumentParser(prog="python -m reach_shop", description="Serve the sample shop.")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")
    args = parser.parse_args()
    banner = f"The shop is at http://{args.host}:{args.port}. Its customers are {' and '.join(CUSTOMERS)}."
    try:
        web.run_app(create_app(), host=args.host, port=args.port, print=lambda _: print(banner, flush=True))
    except (OSError, OverflowError) as error:
        sys.exit(f"The shop cannot listen on {args.host}:{args.port}: {error}")


if __name__ == "__main__":
    main()
