"""Fills the templates, and makes the links that carry the filters from page to page."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse

from edgetriage.service.issues.choices import REJECTION_REASONS
from edgetriage.web.access import access_of
from edgetriage.web.dashboard import formats
from edgetriage.web.dashboard.markdown import is_web_address, to_html
from edgetriage.web.views.edits import changes

STATIC = Path(__file__).with_name("static")

_FILTERS = ("repository", "period", "version", "platform", "backend")
_FIRST_ROW = {"page": None, "kept": None}
_ISSUE_FILTERS = (
    "outcome",
    "class",
    "fact",
    "signature",
    "unknown",
    "operator",
    "operator_backend",
    "q",
    "state",
    "filed_by",
)


@dataclass(frozen=True)
class Links:
    request: Request

    @property
    def filters(self) -> dict[str, str]:
        given = self.request.query_params
        return {name: given[name] for name in _FILTERS if given.get(name)}

    @property
    def can_clear(self) -> bool:
        return any(map(self.request.query_params.get, self._clearable))

    @property
    def unfiltered(self) -> str:
        return self.changed(**dict.fromkeys(self._clearable))

    @property
    def _clearable(self) -> tuple[str, ...]:
        # On the search page, `q` is the search itself.
        return _FILTERS if self.request.scope["path"] == "/search" else _FILTERS + _ISSUE_FILTERS

    @property
    def here(self) -> str:
        return _address(self.request.scope["path"], dict(self.request.query_params))

    @property
    def sign_in(self) -> str:
        """The sign-in page, which leads back here unless this is the answer to a form."""
        can_return = self.request.method == "GET" or self.here == "/try"
        return self.login(self.here if can_return else "/")

    def login(self, then: str, *way: str) -> str:
        """A way to sign in, which leads to the page `then`."""
        return _address("/".join(["/login", *way]), {"next": then != "/" and then})

    def to(self, *path: object, **parameters: object) -> str:
        """Another page, with the same filters."""
        return _address("/" + "/".join(map(str, path)), {**self.filters, **parameters})

    def changed(self, **parameters: object) -> str:
        """This page from its first row. None removes a parameter."""
        given = self.request.query_params
        return _address(self.request.scope["path"], {**given, **_FIRST_ROW, **parameters})


def _address(path: str, parameters: dict[str, object]) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value})
    return quote(path) + (f"?{query}" if query else "")


@cache
def _static(name: str) -> str:
    """A static file's address. It holds the content's hash, so that a browser may cache it."""
    digest = hashlib.sha256((STATIC / name).read_bytes()).hexdigest()[:10]
    return f"/static/{name}?v={digest}"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {
    "static": _static,
    "changes": changes,
    "REJECTION_REASONS": REJECTION_REASONS,
}
_TEMPLATES.tests["web_address"] = is_web_address
_TEMPLATES.filters |= {
    "markdown": to_html,
    "number": formats.number,
    "counted": formats.counted,
    "percent": formats.percent,
    "duration": formats.duration,
    "ago": formats.ago,
    "ahead": formats.ahead,
    "day": formats.day,
    "axis_top": formats.axis_top,
}


def render(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    settings = request.app.state.service.settings
    member = getattr(request.state, "member", None)
    html = _TEMPLATES.get_template(template).render(
        links=Links(request),
        query=request.query_params,
        access=access_of(request),
        member=member,
        is_member=member is not None,
        grants=getattr(request.state, "grants", None),
        notice=settings.dashboard_notice,
        **values,
    )
    return HTMLResponse(html.encode(errors="replace"), status)
