"""GET /healthz says that the process answers; GET /readyz, that it can store a delivery."""

import asyncio

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException

from edgetriage.service.context import Service
from edgetriage.store.tables.work import MarkRow

_READY_SECONDS = 5


def router(service: Service) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    def probe() -> None:
        # It changes nothing, but a read-only or locked database refuses it.
        with service.database.write() as session:
            session.execute(sa.delete(MarkRow).where(sa.false()))

    @routes.api_route("/healthz", methods=["GET", "HEAD"])
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    @routes.api_route("/readyz", methods=["GET", "HEAD"])
    async def readyz() -> dict[str, str]:
        try:
            await asyncio.wait_for(asyncio.to_thread(probe), _READY_SECONDS)
        except (TimeoutError, sa.exc.SQLAlchemyError):
            raise HTTPException(503, "the database is not available") from None
        return {"status": "ok"}

    return routes
