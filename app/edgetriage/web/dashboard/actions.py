"""What a signed-in person can do with one click. Each leads back to where they were."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Path, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from edgetriage.errors import InputError
from edgetriage.limits import COMMENT_CHARACTERS
from edgetriage.service.issues.choices import Chooser
from edgetriage.store.queries.issues import find_summary
from edgetriage.store.queries.scope import Scope
from edgetriage.store.tables.issues import IssueRow
from edgetriage.web.access import refuse_other_sites
from edgetriage.web.dashboard.forms import CommentForm, own_page
from edgetriage.web.dashboard.markdown import to_html
from edgetriage.web.viewer import CurrentMember, CurrentViewer, IssueNumber
from edgetriage.web.views.queue import failed_job_ids

Action = Literal["post", "reject", "label", "dismiss", "done", "undo", "undone"]

router = APIRouter(include_in_schema=False, dependencies=[Depends(refuse_other_sites)])


@router.post("/queue/retry")
def retry_all_jobs(viewer: CurrentViewer, _member: CurrentMember) -> Response:
    with viewer.service.database.write() as session:
        viewer.service.jobs.retry_parked(session, failed_job_ids(session))
    return RedirectResponse("/queue", 303)


@router.post("/queue/{job_id}/retry")
def retry_job(
    viewer: CurrentViewer, _member: CurrentMember, job_id: Annotated[int, Path(ge=1, lt=2**63)]
) -> Response:
    with viewer.service.database.write() as session:
        viewer.service.jobs.retry_parked(session, [job_id])
    return RedirectResponse("/queue", 303)


@router.post("/preview")
def preview(viewer: CurrentViewer, form: CommentForm) -> HTMLResponse:
    """Renders what is being typed. It changes nothing, so GitHub is not asked for any right."""
    if viewer.member is None:
        raise HTTPException(403, "sign in to do that")
    with viewer.computing():
        return HTMLResponse(to_html(_typed(form.get("text", ""))[:COMMENT_CHARACTERS]))


@router.post("/issues/{owner}/{name}/{number}/{action}")
def decide_on_issue(
    viewer: CurrentViewer,
    member: CurrentMember,
    owner: str,
    name: str,
    number: IssueNumber,
    action: Action,
    form: CommentForm,
) -> Response:
    service, scope = viewer.service, Scope(with_private=True, repository=f"{owner}/{name}")

    @contextmanager
    def choosing() -> Iterator[Chooser]:
        with service.database.write() as session:
            if (found := find_summary(session, scope, number)) is None:
                raise HTTPException(404, "that issue is not in the store")
            yield Chooser(service, session, session.get_one(IssueRow, found[0]), member.actor)

    try:
        with choosing() as chooser:
            _choose(chooser, action, form)
    except InputError as error:
        refusal = str(error).rstrip(".")
        if action == "post" and (edit := _edit_in(form)):
            with choosing() as chooser:
                chooser.keep_edit(edit, _typed(form.get("shown", "")))
            refusal += ". Your edit is kept with the issue"
        raise HTTPException(409, refusal) from None
    return RedirectResponse(own_page(form.get("back", "/inbox")), 303)


def _choose(chooser: Chooser, action: Action, form: dict[str, str]) -> None:
    """`argument` is a draft's digest, a label, a choice's id, or for Done the issue's `seen`."""
    argument = form.get("argument", "").strip()
    match action:
        case "post":
            chooser.post(argument, _edit_in(form))
        case "reject":
            chooser.reject(argument, form.get("reason"))
        case "label":
            chooser.label(argument)
        case "dismiss":
            chooser.dismiss(argument)
        case "done":
            chooser.done(argument)
        case "undo":
            chooser.undo(argument)
        case "undone":
            chooser.undo_done()


def _edit_in(form: dict[str, str]) -> str | None:
    """The text in the editor, unless it is still the draft that was `shown`."""
    if "text" not in form and "shown" not in form:
        return None
    text = _typed(form.get("text", ""))
    return None if text == _typed(form.get("shown", "")) else text


def _typed(text: str) -> str:
    """A browser sends CR LF for each line break, and GitHub drops the space around a comment."""
    return text.replace("\r\n", "\n").replace("\0", "").lstrip("\n").rstrip()
