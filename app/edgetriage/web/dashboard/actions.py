"""What a signed-in person can do with one click. Each leads back to where they were."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Path, Response
from fastapi.responses import RedirectResponse
from sqlalchemy.orm import Session

from edgetriage.errors import InputError
from edgetriage.service.context import Service
from edgetriage.service.issues.choices import (
    choose_draft,
    choose_label,
    mark_done,
    mark_undone,
    why_not_writable,
)
from edgetriage.store.queries.inbox import triage_labels
from edgetriage.store.queries.issues import find_summary
from edgetriage.store.queries.scope import Scope
from edgetriage.store.tables.issues import IssueRow, RepositoryRow
from edgetriage.web.access import refuse_other_sites
from edgetriage.web.dashboard.forms import ShortForm, own_page
from edgetriage.web.viewer import CurrentMember, CurrentViewer, IssueNumber

router = APIRouter(include_in_schema=False, dependencies=[Depends(refuse_other_sites)])


@router.post("/queue/{job_id}/retry")
def retry_job(
    viewer: CurrentViewer, _member: CurrentMember, job_id: Annotated[int, Path(ge=1, lt=2**63)]
) -> Response:
    with viewer.service.database.write() as session:
        viewer.service.jobs.retry_parked(session, [job_id])
    return RedirectResponse("/queue", 303)


@router.post("/issues/{owner}/{name}/{number}/{action}")
def decide_on_issue(
    viewer: CurrentViewer,
    member: CurrentMember,
    owner: str,
    name: str,
    number: IssueNumber,
    action: Literal["post", "reject", "label", "done", "undone"],
    form: ShortForm,
) -> Response:
    """`argument` is the digest of the draft that was shown, or one of the suggested labels."""
    service, scope = viewer.service, Scope(with_private=True, repository=f"{owner}/{name}")
    argument = form.get("argument", "")
    with service.database.write() as session:
        if (found := find_summary(session, scope, number)) is None:
            raise HTTPException(404, "that issue is not in the store")
        issue = session.get_one(IssueRow, found[0])
        try:
            if action == "done" or action == "undone":
                _set_done(service, session, scope, issue, member.actor, is_done=action == "done")
            elif action != "label":
                choose_draft(service, session, issue, action, argument, member.actor)
            elif argument in issue.suggested_labels:
                choose_label(service, session, issue, "label", argument, member.actor)
            else:
                raise InputError("That label is no longer suggested.")
        except InputError as error:
            raise HTTPException(409, str(error).rstrip(".")) from None
    return RedirectResponse(own_page(form.get("back", "/inbox")), 303)


def _set_done(
    service: Service, session: Session, scope: Scope, issue: IssueRow, actor: str, *, is_done: bool
) -> None:
    """Takes an issue off the inbox or puts it back, and sets the triage label where it may."""
    (mark_done if is_done else mark_undone)(session, issue, actor)
    label = triage_labels(session, scope, service.settings).get(issue.repository_id)
    if label is None or why_not_writable(
        service, session.get_one(RepositoryRow, issue.repository_id)
    ):
        return
    present = next((own for own in issue.labels if own.casefold() == label.name.casefold()), None)
    is_wanted = label.means_triaged == is_done
    if is_wanted and not present:
        choose_label(service, session, issue, "label", label.name, actor)
    elif present and not is_wanted:
        choose_label(service, session, issue, "unlabel", present, actor)
