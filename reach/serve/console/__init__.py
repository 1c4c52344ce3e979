"""The console: one page of plain modules, and the routes that it calls."""

from fastapi import FastAPI
from starlette.routing import Route

from reach.serve.authentication import Authenticator
from reach.serve.console import api, assets
from reach.serve.rest.endpoint import RestEndpoint


def mount(app: FastAPI, auth: Authenticator) -> None:
    """Add the console's page and routes to `app`."""
    app.router.routes += [
        Route("/console", assets.page),
        Route("/console/", assets.to_page),
        Route("/console/words", assets.words),
        Route("/console/static/{file:path}", assets.static),
        *(Route(route.path, RestEndpoint(auth, route), methods=[route.method]) for route in api.routes(auth)),
    ]
