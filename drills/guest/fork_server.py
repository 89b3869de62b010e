"""Imports torch and ExecuTorch once, then runs `script.py` in a fork for each folder on stdin.

It runs in the drill's environment, and answers each folder with a line that holds the exit status.
"""

import importlib
import os
import signal
import sys
import traceback
from pathlib import Path

TIME_LIMIT_SECONDS = 900
PRELOADED = (
    "executorch.exir",
    "executorch.runtime",
    "executorch.backends.xnnpack.partition.xnnpack_partitioner",
)


def run_script(folder: Path) -> int:
    os.chdir(folder)
    log = os.open("output.log", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.dup2(log, 1)
    os.dup2(log, 2)
    signal.alarm(TIME_LIMIT_SECONDS)
    script = folder / "script.py"
    main = sys.modules["__main__"] = type(sys)("__main__")
    try:
        exec(compile(script.read_text(), script, "exec"), vars(main))
    except Exception as error:
        assert error.__traceback__
        traceback.print_exception(error.with_traceback(error.__traceback__.tb_next))
        return 1
    return 0


def warm_up() -> None:
    """Exports and lowers once, since the first time takes seconds and forks can share it."""
    import app_helpers
    import torch

    partitioner = importlib.import_module(PRELOADED[-1]).XnnpackPartitioner()
    program = torch.export.export(torch.nn.Linear(2, 2), (torch.ones(1, 2),))
    app_helpers.lower(program, partitioner)


def serve() -> None:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    for module in PRELOADED:
        importlib.import_module(module)
    warm_up()
    for line in sys.stdin:
        child = os.fork()
        if child == 0:
            os._exit(run_script(Path(line.rstrip("\n"))))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), file=answers)


if __name__ == "__main__":
    serve()
