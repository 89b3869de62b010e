"""Puts the routes together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

from edgetriage.bot.context import Bot
from edgetriage.store.database import UNAVAILABLE
from edgetriage.web import health, metrics, webhook
from edgetriage.web.inbox import Inbox


def create_app(bot: Bot) -> FastAPI:
    inbox = Inbox(bot)
    counters = metrics.Metrics(bot)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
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
    app.include_router(webhook.router(bot, inbox, counters))
    app.include_router(health.router(bot))
    app.include_router(metrics.router(counters))
    for error in UNAVAILABLE:
        app.add_exception_handler(error, _database_is_away)
    return app


def _database_is_away(_request: Request, _error: Exception) -> JSONResponse:
    return JSONResponse({"detail": "the database is not available"}, 503)
