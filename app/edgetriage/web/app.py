"""Puts the routes together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from edgetriage.service.context import Service
from edgetriage.service.upkeep.reclassify import start_if_outdated
from edgetriage.store.database import UNAVAILABLE
from edgetriage.web import health, metrics, webhook
from edgetriage.web.api import routes as api
from edgetriage.web.dashboard import faults, forms, pages
from edgetriage.web.dashboard.rendering import STATIC
from edgetriage.web.headers import SafeHeaders
from edgetriage.web.inbox import Inbox


def create_app(service: Service) -> FastAPI:
    inbox = Inbox(service)
    counters = metrics.Metrics(service)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        start_if_outdated(service)
        with inbox.open():
            yield

    # FastAPI's documentation pages load their scripts from another site.
    app = FastAPI(
        title="edgetriage",
        version=version("edgetriage"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    app.include_router(webhook.router(service, inbox, counters))
    app.include_router(health.router(service))
    app.include_router(metrics.router(counters))
    app.state.service = service
    for router in (api.router, pages.router, forms.router):
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(SafeHeaders)
    app.exception_handler(HTTPException)(faults.refusal)
    app.exception_handler(RequestValidationError)(faults.bad_parameter)
    for error in UNAVAILABLE:
        app.add_exception_handler(error, _database_is_away)
    return app


async def _database_is_away(request: Request, _error: Exception) -> Response:
    return await faults.refusal(request, HTTPException(503, "the database is not available"))
