"""Puts the routes together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from edgetriage.service.context import Service
from edgetriage.service.reading.jobs import start_exam_if_set
from edgetriage.service.upkeep.reclassify import start_if_outdated
from edgetriage.store.database import UNAVAILABLE
from edgetriage.web import health, metrics, webhook
from edgetriage.web.access import Access
from edgetriage.web.api import routes as api
from edgetriage.web.dashboard import actions, errors, pages, sign_in, try_it
from edgetriage.web.dashboard.rendering import STATIC
from edgetriage.web.delivery_writer import DeliveryWriter
from edgetriage.web.headers import SafeHeaders


def create_app(service: Service) -> FastAPI:
    writer = DeliveryWriter(service)
    probe = health.WriteProbe(service.database)
    counters = metrics.Metrics(service, probe)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        start_if_outdated(service)
        start_exam_if_set(service)
        with writer.open():
            yield

    # FastAPI's documentation pages load their scripts from another site.
    app = FastAPI(
        title="edgetriage",
        version=version("edgetriage"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    app.include_router(webhook.router(service, writer, probe, counters))
    app.include_router(health.router(probe))
    app.include_router(metrics.router(counters))
    app.state.service = service
    app.state.access = Access(service)
    for router in (api.router, pages.router, actions.router, sign_in.router, try_it.router):
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(SafeHeaders)
    app.exception_handler(HTTPException)(errors.http_error)
    app.exception_handler(RequestValidationError)(errors.bad_parameter)
    for error in UNAVAILABLE:
        app.add_exception_handler(error, _database_unavailable)
    return app


async def _database_unavailable(request: Request, _error: Exception) -> Response:
    return await errors.http_error(request, HTTPException(503, "the database is not available"))
