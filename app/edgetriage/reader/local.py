"""The reader for the terminal and the Action, which have no store and wait for its reply.

A small file in the reader's folder keeps the exam's result, the day's count and the replies. It
holds digests, ids and numbers, and nothing of a report.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from edgetriage.config.settings import Settings
from edgetriage.errors import ExternalError
from edgetriage.issue.reader_choice import ReaderChoice
from edgetriage.reader.endpoint import endpoint_of, folder_of
from edgetriage.reader.exam import ExamResult, sit_exam
from edgetriage.reader.prompt import Prompt, Reply, Request

_TABLES = """
    CREATE TABLE IF NOT EXISTS exams (endpoint PRIMARY KEY, passed, summary, tokens);
    CREATE TABLE IF NOT EXISTS calls (endpoint, prompt, day DEFAULT CURRENT_DATE, reply);
    DELETE FROM calls WHERE day < date('now', '-90 days');
"""


class LocalReader:
    """Each method raises ExternalError, with the reason, where the reader has no say."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.endpoint, self.folder = endpoint_of(settings), folder_of(settings)

    def exam_result(self) -> ExamResult | None:
        """The kept result, or else a pass that the setting `reader_exam` vouches for."""
        with self._kept() as kept:
            query = "SELECT passed, summary, tokens FROM exams WHERE endpoint = ?"
            row = kept.execute(query, (self.endpoint.id,)).fetchone()
        if row is None and self._settings.reader_exam == self.endpoint.id:
            return ExamResult(True, "`reader_exam` says that it passed")
        return row and ExamResult(bool(row[0]), row[1], row[2])

    def sit_exam(self) -> ExamResult:
        result = sit_exam(self.endpoint.call)
        with self._kept() as kept:
            row = (self.endpoint.id, result.passed, result.summary, result.tokens)
            kept.execute("REPLACE INTO exams VALUES (?, ?, ?, ?)", row)
        return result

    def choice(self, request: Request, exam: ExamResult) -> ReaderChoice:
        if not exam.passed:
            raise ExternalError(f"the reader failed its exam: {exam.summary}")
        return request.choice_of(self._kept_reply(request.prompt) or self._call(request.prompt))

    def _kept_reply(self, prompt: Prompt) -> Reply | None:
        with self._kept() as kept:
            query = "SELECT reply FROM calls WHERE endpoint = ? AND prompt = ? AND reply NOT NULL"
            row = kept.execute(query, (self.endpoint.id, prompt.digest)).fetchone()
        return prompt.reply_in(row[0]) if row else None

    def _call(self, prompt: Prompt) -> Reply:
        with self._kept() as kept:
            counted = kept.execute(
                "INSERT INTO calls (endpoint, prompt) SELECT ?, ? "
                "WHERE (SELECT count(*) FROM calls WHERE day = CURRENT_DATE) < ?",
                (self.endpoint.id, prompt.digest, self._settings.reader_calls_per_day),
            )
        if not counted.rowcount:
            raise ExternalError("the reader has had today's `reader_calls_per_day`")
        result = self.endpoint.call(prompt)
        if result.reply is None:
            raise ExternalError(f"the reader gave no reply: {result.fault}")
        with self._kept() as kept:
            row = (json.dumps(result.reply), counted.lastrowid)
            kept.execute("UPDATE calls SET reply = ? WHERE rowid = ?", row)
        return result.reply

    @contextmanager
    def _kept(self) -> Iterator[sqlite3.Connection]:
        file = self.folder / "replies.sqlite"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(file)) as kept, kept:
                kept.executescript(_TABLES)
                yield kept
        except (OSError, sqlite3.Error) as error:
            raise ExternalError(f"the reader's replies cannot be kept in {file}: {error}") from None
