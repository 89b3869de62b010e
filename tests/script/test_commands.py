import pytest

from edgetriage.report.thread import Thread
from tests.script.finding import find_snippet

SCRIPT = """```python
import argparse, os, torch
parser = argparse.ArgumentParser()
parser.add_argument("-s", "--scale", required=True)
parser.add_argument("--half", action="store_true")
mode = os.environ.get("MODE")
torch.export.export(torch.nn.ReLU(), (torch.ones(2),))
```"""


def snippet_of(prose):
    return find_snippet(Thread(body=f"{prose}\n\n{SCRIPT}"))


@pytest.mark.parametrize(
    ("prose", "commands"),
    [
        ("Run `python export.py --scale 1.7` and look.", ["--scale 1.7"]),
        ("```sh\n$ python3 -u repro.py --half \\\n  -s -2 2>&1 | tee log\n```", ["--half -s -2"]),
        ("(et) me@box:~$ python -m repro --scale='a b'  # slow", ["'--scale=a b'"]),
        ("I ran python repro.py --scale 3, and it broke.", ["--scale 3"]),
        ("It breaks with `--scale 1.7` but not `--scale 2`.", ["--scale 1.7", "--scale 2"]),
        ("MODE=fast HOME=/x python a.py -s 1", ["MODE=fast -s 1"]),
        ("python -m pip install --upgrade executorch", []),
        ("python -m pip install executorch", []),
        ("python install.py --pybind xnnpack", []),
        ("python a.py --scale 'unclosed", []),
    ],
)
def test_the_scripts_own_command_lines_are_found(prose, commands):
    snippet = snippet_of(prose)
    assert [str(command) for command in snippet.commands] == commands
    assert snippet.complete == bool(commands)


def test_an_edit_of_the_command_is_an_edit_of_the_script():
    plain, reworded, first, second = (
        snippet_of(prose).digest for prose in ("Hi.", "Hello.", "`--scale 1`", "`--scale 2`")
    )
    assert plain == reworded
    assert len({plain, first, second}) == 3
