"""Reads a submitted form, and says where the browser may be sent afterwards."""

import re
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import Depends, Request

from edgetriage.limits import KB
from edgetriage.web.access import refuse_other_sites
from edgetriage.web.viewer import read_body

_OWN_PAGE = re.compile(r"/(?!/)[\w/.%?=&+~#-]*", re.ASCII)


async def read_form(request: Request, max_bytes: int, advice: str) -> dict[str, str]:
    refuse_other_sites(request)
    return dict(parse_qsl((await read_body(request, max_bytes, advice)).decode(errors="replace")))


async def _short_form(request: Request) -> dict[str, str]:
    return await read_form(request, 64 * KB, "no field of this form is that long")


async def _comment_form(request: Request) -> dict[str, str]:
    """Has room for a draft and its edit, each as long as a comment can be, percent-encoded."""
    return await read_form(request, 2048 * KB, "no comment can be that long")


ShortForm = Annotated[dict[str, str], Depends(_short_form)]
CommentForm = Annotated[dict[str, str], Depends(_comment_form)]


def own_page(address: str) -> str:
    """The address if it is a page of this site, else the overview."""
    return address if _OWN_PAGE.fullmatch(address) else "/"
