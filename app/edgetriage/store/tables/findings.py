"""What the knowledge made of each issue. These rows are replaced with every diagnosis.

`evidence` is a list of `{"source", "post", "line", "text"}`.
"""

from typing import Any

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from edgetriage.store.base import Base, IssueKey


class FindingRow(Base):
    __tablename__ = "findings"
    __table_args__ = (Index(None, "class_id", "issue_id"),)

    issue_id: Mapped[IssueKey]
    class_id: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    pack: Mapped[str]
    standing: Mapped[str]
    """`stated`, `superseded` or `silent`."""
    regression: Mapped[bool]
    set_by_maintainer: Mapped[bool]
    facts: Mapped[dict[str, str]]
    evidence: Mapped[list[dict[str, Any]]]


class FactRow(Base):
    """One distinct value of a finding's capture, such as one missing operator."""

    __tablename__ = "facts"
    __table_args__ = (Index(None, "class_id", "name"),)

    issue_id: Mapped[IssueKey]
    position: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[str]
    name: Mapped[str]
    value: Mapped[str]


class ConsideredRow(Base):
    __tablename__ = "considered"

    issue_id: Mapped[IssueKey]
    position: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[str] = mapped_column(index=True)
    standing: Mapped[str]
    reason: Mapped[str]
    evidence: Mapped[list[dict[str, Any]]]


class SignatureRow(Base):
    __tablename__ = "signatures"
    __table_args__ = (Index(None, "fingerprint", "explained", "issue_id"),)

    issue_id: Mapped[IssueKey]
    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    text: Mapped[str]
    kind: Mapped[str]
    explained: Mapped[bool]
    source: Mapped[str]
    post: Mapped[int]
    line: Mapped[int]
    permalink: Mapped[str | None]
    module: Mapped[str | None]
