"""The declarative base, with column types that behave alike on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, mapped_column


def now() -> datetime:
    return datetime.now(UTC)


class UtcTime(sa.TypeDecorator[datetime]):
    """Aware in Python, and UTC without a zone in the database."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class AnyText(sa.TypeDecorator[str]):
    """Takes whatever a report holds: PostgreSQL refuses NUL, and both refuse lone surrogates."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd").encode(errors="replace").decode()


# SQLite counts up only a column that is declared INTEGER, which there has 64 bits anyway.
BigInt = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

IssueKey = Annotated[
    int, mapped_column(sa.ForeignKey("issues.id", ondelete="CASCADE"), primary_key=True)
]


class Base(DeclarativeBase):
    metadata = sa.MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        int: BigInt,
        str: AnyText,
        datetime: UtcTime,
        list[str]: sa.JSON,
        dict[str, str]: sa.JSON,
        dict[str, Any]: sa.JSON,
        list[dict[str, Any]]: sa.JSON,
    }
