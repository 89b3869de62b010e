import pytest

from edgetriage.errors import InputError
from edgetriage.report.thread import Comment, Thread
from edgetriage.script import SnippetTooLarge
from tests.script.finding import find_snippet

IMPORTS = "import torch\nfrom torch.export import export\nfrom executorch.exir import to_edge\n"
MODEL = "class Net(torch.nn.Module):\n    def forward(self, x):\n        return x + 1\n"
SETUP = "net = Net()\nsample = (torch.ones(2),)\n"
EXPORT = 'program = export(net, sample)\nedge = to_edge(program)\nprint("done")\n'
SCRIPT = IMPORTS + MODEL + SETUP + EXPORT


def fence(code, language="python"):
    return f"```{language}\n{code}```\n"


def prefixed(prefix):
    return "".join(prefix + line for line in SCRIPT.splitlines(keepends=True))


def find(body, *later):
    return find_snippet(Thread("", body, "ann", tuple(Comment("ann", text) for text in later)))


def test_a_whole_script_is_left_alone():
    snippet = find(f"### The bug\n\n{fence(SCRIPT)}\nIt fails.")
    assert (snippet.code, snippet.original) == (SCRIPT, SCRIPT.strip())
    assert (snippet.repairs, snippet.posts, snippet.complete) == ((), (0,), True)


@pytest.mark.parametrize(
    "body",
    [
        SCRIPT,
        f"### The bug\n\n{SCRIPT}",
        "\ufeff" + fence(SCRIPT).replace("\n", "\r\n"),
        fence(SCRIPT, "bash"),
        f"```{SCRIPT.strip()}```",
        f"`{SCRIPT.strip()}`",
        f"```python\n{SCRIPT}",
        f"<details>\n<pre><code>{SCRIPT}</code></pre>\n</details>",
        f"1. Run:\n   ```\n{prefixed('   ')}   ```",
        f"python - <<EOF\n{SCRIPT}EOF",
        prefixed("    "),
        prefixed("    ").lstrip(),
        prefixed("> "),
        prefixed("> > "),
        prefixed(">>> ").replace(">>>     ", "...     ") + "done\n",
        prefixed("In [1]: ").replace("In [1]:     ", "   ...:     ") + "Out[1]: f(x)\n",
        "!pip install executorch\n%cd work\n" + SCRIPT,
        SCRIPT.replace("    ", "\t"),
        SCRIPT.replace("    ", ""),
        SCRIPT.replace(" ", "\u00a0"),
        SCRIPT.replace('"done"', "\u201cdone\u201d"),
        f"{fence(IMPORTS)}The model:\n{fence(MODEL)}Then:\n{fence(SETUP)}Last:\n{fence(EXPORT)}",
        SCRIPT.replace("    def", "The forward pass is simple\n    def"),
        f"{SCRIPT}OS: Ubuntu\nPython version: 3.11\ntorch==2.4.0\nANDROID_ABI=arm64\n(optional)",
        SCRIPT + fence("net = loadNet(path)\nnet.run(image)\n", "kotlin"),
        SCRIPT + "In the app:\nimport org.pytorch.executorch.Module\nnet = Module.load(path)",
        SCRIPT + 'Traceback:\n  File "a.py", line 9, in <module>\n    edge = to_edge(other)\n',
        SCRIPT + "lib/a.py:3: UserWarning: old\n  program = export(inner, args)\n",
        SCRIPT + "Then I run it:\n" + fence("result = runner(edge, photo)\n"),
        SCRIPT
        + "Graph:\nclass GraphModule(torch.nn.Module):\n    def forward(self):\n        pass",
        SCRIPT + "This version works:\n" + fence(SCRIPT.replace("+ 1", "+ 2")),
        SCRIPT + "With\n" + fence(MODEL.replace("+ 1", "+ 2")) + "it works.",
        f"This works:\n{fence(SCRIPT.replace('+ 1', '+ 2'))}This does not:\n{fence(SCRIPT)}",
    ],
)
def test_the_same_script_comes_out_however_it_was_pasted(body):
    snippet = find(body)
    assert snippet.code == SCRIPT
    assert snippet.complete


@pytest.mark.parametrize(
    "body",
    [
        "",
        "I call export() and then to_edge() and it fails.",
        "import torch\nprint(torch.__version__)",
        'File "a.py", line 2, in <module>\nedge = to_edge(program)\nRuntimeError: no',
        fence("auto edge = to_edge(program);\nto_edge(program);\n", "cpp"),
        "torch.onnx.export(net, sample, 'net.onnx')",
    ],
)
def test_no_snippet(body):
    assert find(body) is None


def test_the_contents_of_strings_are_kept():
    text = 'note = """it\\n\n  > two\n>>> f(1)\n2\n"""\nlabel = "\u201cquoted\u201d"\n'
    assert find(text + SCRIPT).code == text + SCRIPT


@pytest.mark.parametrize(
    "code",
    [
        '"""Usage:\n\nnet = Other()\n"""\n',
        'def f():\n    """Usage:\n    ```\n    f()\n    ```\n    """\n',
        "*rest, last = [1, 2]\n",
        "SIZES: list[int] = [1]\n",
        'name = "executorch_exir_dialects_edge__ops_aten_add_Tensor"\n',
    ],
)
def test_unusual_python_is_kept(code):
    assert find(fence(code + SCRIPT)).code == code + SCRIPT


def test_a_later_comment_completes_the_script():
    snippet = find(fence(IMPORTS + EXPORT), "Any news?", fence(MODEL + SETUP))
    assert (snippet.code, snippet.posts) == (SCRIPT, (0, 2))


def test_a_later_script_replaces_the_first():
    newer = SCRIPT.replace("+ 1", "+ 2")
    snippet = find(SCRIPT, newer)
    assert (snippet.code, snippet.posts) == (newer, (1,))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (MODEL, MODEL.replace("+ 1", "+ 2")),
        ("sample = (torch.ones(2),)\n", "sample = (torch.ones(9),)\n"),
        ("program = export(net, sample)\n", "program = export(net, sample, strict=True)\n"),
        ("edge = to_edge(program)\n", "edge = to_edge(program, constant_methods={})\n"),
    ],
)
def test_a_later_comment_replaces_one_part(old, new):
    assert find(SCRIPT, f"I changed it to:\n{fence(new)}").code == SCRIPT.replace(old, new)


def test_a_new_export_keeps_what_was_done_to_the_model():
    body = IMPORTS + MODEL + SETUP + "net.eval()\nunused = 1\n" + EXPORT
    code = find(body, "to_edge(export(net, sample, strict=True))").code
    assert (
        code == IMPORTS + MODEL + SETUP + "net.eval()\nto_edge(export(net, sample, strict=True))\n"
    )


def test_a_later_call_on_the_model_goes_before_the_export():
    code = find(
        SCRIPT, f"I added this, with the same result:\n{fence('net.eval()' + chr(10))}"
    ).code
    assert code == IMPORTS + MODEL + SETUP + "net.eval()\n" + EXPORT


def test_a_later_method_overrides_the_old_one():
    snippet = find(SCRIPT, fence("def forward(self, x):\n    return x + 2\n"))
    assert "return x + 1\n\n    def forward(self, x):\n        return x + 2\nnet =" in snippet.code
    assert snippet.posts == (0, 1)


def test_code_of_other_people_is_not_taken_even_when_quoted():
    theirs = SCRIPT.replace("+ 1", "+ 2")
    quote = "".join(f"> {line}\n" for line in theirs.splitlines())
    comments = (Comment("bob", theirs), Comment("ann", quote + "\nThanks"))
    assert find_snippet(Thread("", SCRIPT, "ann", comments)).code == SCRIPT


def test_the_digest_follows_the_code_and_not_the_prose():
    digest = find(f"Help\n{fence(SCRIPT)}").digest
    assert find(f"Please help\n{fence(SCRIPT)}Thanks").digest == digest
    assert find(f"Help\n{fence(SCRIPT.replace('+ 1', '+ 2'))}").digest != digest


@pytest.mark.parametrize(
    "filler",
    ["net.eval()\n" * 7000, "table = [\n" + "1,\n" * 30_000 + "]\n", f"s = '{'é' * 40_000}'\n"],
    ids=["statements", "literal", "bytes"],
)
def test_a_snippet_over_the_limit_is_refused(filler):
    with pytest.raises(SnippetTooLarge, match="64 KB"):
        find(IMPORTS + MODEL + SETUP + filler + EXPORT)


def test_a_snippet_in_too_many_pieces_is_refused():
    with pytest.raises(SnippetTooLarge, match="100 separate pieces"):
        find(SCRIPT + "And then\nnet.eval()\n" * 100)


def test_a_large_log_beside_a_small_snippet_is_fine():
    assert find(SCRIPT + "E 12:00 something (went wrong\n" * 20_000).code == SCRIPT


def test_a_release_must_be_a_version():
    with pytest.raises(InputError, match="not a release number"):
        find_snippet(Thread(body=SCRIPT), "latest")
