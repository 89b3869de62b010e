"""What reading attachments has shown, in a form that can be stored and diagnosed again."""

from dataclasses import dataclass, field, replace

from edgetriage.evidence.pte.program import Program
from edgetriage.evidence.values import Excerpt, Problem


@dataclass(frozen=True)
class LearnedFiles:
    """The masked lines that matter, the programs, and the files that could not be read."""

    excerpts: tuple[Excerpt, ...] = ()
    problems: tuple[Problem, ...] = ()
    programs: dict[str, Program] = field(default_factory=dict)

    def in_post(self, post: int) -> "LearnedFiles":
        """The same under another post's number, which changes when a comment is deleted."""
        return replace(
            self,
            excerpts=tuple(replace(excerpt, post=post) for excerpt in self.excerpts),
            problems=tuple(replace(problem, post=post) for problem in self.problems),
        )

    def texts(self) -> dict[tuple[int, str], str]:
        """Each file by its post and name, with each kept line at its old number."""
        files: dict[tuple[int, str], list[str]] = {}
        for excerpt in self.excerpts:
            lines = files.setdefault((excerpt.post, excerpt.source), [])
            lines += [""] * (excerpt.first_line - 1 - len(lines)) + excerpt.text.split("\n")
        return {file: "\n".join(lines) for file, lines in files.items()}
