"""POST /webhook: check the signature, store the delivery, and only then acknowledge it."""

import asyncio
import logging
import re

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from edgetriage import limits
from edgetriage.config.logs import log_context
from edgetriage.github.webhook import Event, MalformedEvent, parse_event, signature_matches
from edgetriage.service.context import Service
from edgetriage.store.database import UNAVAILABLE
from edgetriage.web.delivery_writer import DeliveryWriter
from edgetriage.web.health import WriteProbe
from edgetriage.web.metrics import Metrics

# GitHub hangs up after ten seconds.
_STORE_SECONDS = 8
# A larger body is hashed and parsed off the event loop.
_SMALL_BODY = 256 * limits.KB
_HEADER_VALUE = re.compile(r"[!-~]{1,200}")

log = logging.getLogger(__name__)


def router(
    service: Service, writer: DeliveryWriter, probe: WriteProbe, metrics: Metrics
) -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    secret = (
        service.settings.webhook_secret.get_secret_value()
        if service.settings.webhook_secret
        else ""
    )

    @routes.post("/webhook")
    async def webhook(request: Request) -> JSONResponse:
        guid = request.headers.get("x-github-delivery", "")
        with log_context(delivery=guid[:200]):
            try:
                body = await _read_body(request)
                if len(body) <= _SMALL_BODY:
                    event = _checked_event(request, body, secret)
                else:
                    event = await run_in_threadpool(_checked_event, request, body, secret)
                result = await _store(service, writer, guid, event)
            except HTTPException as refusal:
                if refusal.status_code == 503:
                    probe.note_failure()
                metrics.deliveries.labels(str(refusal.status_code)).inc()
                log.warning("answered %d: %s", refusal.status_code, refusal.detail)
                raise
            metrics.deliveries.labels(result).inc()
            with log_context(event=event.name, action=event.action):
                log.info("delivery %s", result)
        return JSONResponse({"status": result}, 202)

    return routes


async def _read_body(request: Request) -> bytes:
    megabytes = limits.WEBHOOK_BYTES // limits.MB
    too_large = HTTPException(413, f"the body is over the limit of {megabytes} MB")
    if int(request.headers.get("content-length", 0)) > limits.WEBHOOK_BYTES:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.WEBHOOK_BYTES:
                raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut short") from None
    return bytes(body)


def _checked_event(request: Request, body: bytes, secret: str) -> Event:
    headers = request.headers
    if not signature_matches(secret, body, headers.get("x-hub-signature-256")):
        raise HTTPException(401, "the signature in X-Hub-Signature-256 is missing or wrong")
    for name in ("X-GitHub-Event", "X-GitHub-Delivery"):
        if not _HEADER_VALUE.fullmatch(headers.get(name, "")):
            raise HTTPException(400, f"the header {name} is missing or malformed")
    try:
        return parse_event(headers["x-github-event"], body, headers.get("content-type", ""))
    except MalformedEvent as error:
        raise HTTPException(400, str(error)) from None


async def _store(service: Service, writer: DeliveryWriter, guid: str, event: Event) -> str:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(writer.put(guid, event)), _STORE_SECONDS)
    except TimeoutError:
        raise HTTPException(503, "the database did not answer in time") from None
    except UNAVAILABLE as error:
        log.warning("%s", service.database.fault(error))
        raise HTTPException(503, "the database is not available") from None
