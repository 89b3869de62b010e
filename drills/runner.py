"""Runs drills on one release: provoke, diagnose, paste the comment's code, run again."""

import os
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from drills import environments
from drills.drill import Drill
from drills.environments import Environment
from drills.paste import MARKED, UnusableComment, faulty_project, language_of, mended_project
from edgetriage import diagnose_text

GUEST = Path(__file__).parent / "guest"
TIME_LIMIT_SECONDS = 900


@dataclass(frozen=True)
class Outcome:
    problem: str | None
    """Why the drill failed. None if it passed."""
    transcript: str


class Runner:
    def __init__(self, environment: Environment, cache: Path) -> None:
        self._environment = environment
        self._cache = cache
        self._server: subprocess.Popen[str] | None = None

    def close(self) -> None:
        if self._server:
            self._server.communicate()

    def run(self, drill: Drill) -> Outcome:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "app")
            folder.mkdir()
            variables = self._drill_variables(drill, Path(scratch))
            if drill.setup and _bash(["-c", drill.setup], folder, variables):
                return Outcome("its setup failed", _take_output(folder))
            _take_output(folder)
            return self._provoke_and_mend(drill, folder, variables)

    def _provoke_and_mend(
        self, drill: Drill, folder: Path, variables: Mapping[str, str]
    ) -> Outcome:
        failed, log = self._attempt(faulty_project(drill.project()), folder, variables)
        if not failed:
            return Outcome("the failure did not happen", log)
        diagnosis = diagnose_text(self._report(drill, log), title="It fails", project="executorch")
        comment = diagnosis["answer"]["text"] if diagnosis["answer"] else ""
        transcript = f"{log}\n--- the comment\n{comment}\n"
        named = [finding["id"] for finding in diagnosis["findings"]]
        if named[:1] != [drill.failure]:
            return Outcome(f"the bot named {', '.join(named) or 'nothing'}", transcript)
        try:
            mended = mended_project(drill.project(), comment, drill.step, drill.fill)
        except UnusableComment as error:
            return Outcome(str(error), transcript)
        failed, log = self._attempt(mended, folder, variables)
        problem = "it still fails with the comment's code" if failed else None
        return Outcome(problem, f"{transcript}--- with the comment's code\n{log}")

    def _report(self, drill: Drill, log: str) -> str:
        """What a reporter would post: a sentence, the faulty files, the log and the versions."""
        marked = {name: text for name, text in drill.project().items() if MARKED.search(text)}
        files = [
            f"```{language_of(name)}\n{text}```" for name, text in faulty_project(marked).items()
        ]
        versions = [
            f"[pip3] {name}=={self._environment.package(name).version}"
            for name in ("executorch", "torch")
            if not drill.once
        ]
        return "\n\n".join([drill.report, *files, f"```\n{log}\n```", "\n".join(versions)])

    def _attempt(
        self, project: Mapping[str, str], folder: Path, variables: Mapping[str, str]
    ) -> tuple[bool, str]:
        """Runs `script.py`, then `run.sh`. Returns whether either failed, and all output."""
        for name, text in project.items():
            path = folder / name
            # An unchanged file keeps its date, so that it is not compiled again.
            if not path.exists() or path.read_text() != text:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text)
        status = self._fork(folder) if "script.py" in project else 0
        if status == 0 and "run.sh" in project:
            status = _bash(["run.sh"], folder, variables)
        return status != 0, _take_output(folder)

    def _fork(self, folder: Path) -> int:
        log = self._cache / "fork-server.log"
        if self._server is None:
            with log.open("w") as errors:
                self._server = subprocess.Popen(
                    [self._environment.python, "-u", GUEST / "fork_server.py"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    text=True,
                    env=self._variables(self._environment),
                )
        assert self._server.stdin and self._server.stdout
        print(folder, file=self._server.stdin, flush=True)
        if not (answer := self._server.stdout.readline()):
            raise RuntimeError(f"ExecuTorch did not start:\n{log.read_text()}")
        return int(answer)

    def _drill_variables(self, drill: Drill, scratch: Path) -> dict[str, str]:
        environment = self._environment
        if drill.without is not None:
            environment = environments.borrowing(environment, scratch / "venv", drill.without)
        variables = self._variables(environment)
        # A fix must not replace torch, as PyPI's build brings gigabytes of CUDA libraries.
        constraint = scratch / "constraint.txt"
        constraint.write_text(f"torch=={environment.package('torch').version.partition('+')[0]}\n")
        variables["PIP_CONSTRAINT"] = str(constraint)
        if tools := drill.all_tools():
            folder = environments.with_tools(tools, self._cache).python.parent
            variables["PATH"] = f"{folder}{os.pathsep}{variables['PATH']}"
        if drill.builds_cpp:
            variables["executorch_DIR"] = str(environment.site_packages / "executorch/share/cmake")
        return variables

    def _variables(self, environment: Environment) -> dict[str, str]:
        return {
            **os.environ,
            "PATH": f"{environment.python.parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(GUEST),
            "CPLUS_INCLUDE_PATH": str(GUEST),
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            # A fork hangs in torch's thread pool if its parent has used it.
            "OMP_NUM_THREADS": "1",
        }


def _bash(arguments: list[str], folder: Path, variables: Mapping[str, str]) -> int:
    with (folder / "output.log").open("a") as output:
        return subprocess.run(
            ["timeout", str(TIME_LIMIT_SECONDS), "bash", "-e", *arguments],
            cwd=folder,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            check=False,
        ).returncode


def _take_output(folder: Path) -> str:
    log = folder / "output.log"
    output = log.read_text(errors="replace") if log.exists() else ""
    log.unlink(missing_ok=True)
    return output
