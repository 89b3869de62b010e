"""Pages the API's lists as GitHub does: a bare array, with the total and links in headers."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Query, Request, Response

from edgetriage.store.queries.scope import Page, Paging
from edgetriage.web.viewer import PageNumber

T = TypeVar("T")

PAGE_HEADERS = {
    "X-Total-Count": {"description": "Rows on all pages.", "schema": {"type": "integer"}},
    "Link": {"description": "The `next` and `prev` pages.", "schema": {"type": "string"}},
}


@dataclass(frozen=True)
class Pager:
    request: Request
    response: Response
    page: PageNumber = 1
    per_page: Annotated[int, Query(ge=1, le=500)] = 100

    @property
    def paging(self) -> Paging:
        return Paging(self.page, self.per_page)

    def send(self, page: Page[T]) -> list[T]:
        self.response.headers["X-Total-Count"] = str(page.total)
        links = [
            f'<{self.request.url.include_query_params(page=number)}>; rel="{relation}"'
            for relation, number in (("prev", self.page - 1), ("next", self.page + 1))
            if 1 <= number <= page.last_page
        ]
        if links:
            self.response.headers["Link"] = ", ".join(links)
        return page.rows


Paged = Annotated[Pager, Depends()]
