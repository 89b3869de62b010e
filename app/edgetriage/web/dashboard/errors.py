"""Turns an HTTP error into a page for a browser, and into JSON for any other client."""

from fastapi import Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from edgetriage.web.access import access_of
from edgetriage.web.dashboard.rendering import Links, render

_FORMS = {"period": "should be all, or like 30d or 12w"} | dict.fromkeys(
    ("from", "to"), "should be a release, like 1.1"
)


def _wants_a_page(request: Request) -> bool:
    accepts_html = "text/html" in request.headers.get("accept", "")
    return accepts_html and not request.scope["path"].startswith("/api/")


async def http_error(request: Request, error: HTTPException) -> Response:
    if not _wants_a_page(request):
        return await http_exception_handler(request, error)
    if error.status_code != 401:
        page = render(request, "error.html", error.status_code, error=error)
        page.headers.update(error.headers or {})
        return page
    if not access_of(request).can_sign_in:
        return render(request, "closed.html", 403)
    return RedirectResponse(Links(request).sign_in, 303)


async def bad_parameter(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    name = first["loc"][-1]
    wrong = _FORMS.get(name, first["msg"])
    cause = f"{name} {wrong.removeprefix('Input ').removeprefix('String ')}"
    return await http_error(request, HTTPException(422, cause))
