import pytest

from edgetriage.pipeline import diagnose
from tests.reports import ids, thread

MESSAGE = "Backend XnnpackBackend is not registered."
CODE = [
    'print("{}")',
    "    print('{}', file=sys.stderr)",
    'print(f"step {{n}}: {}")',
    'if not ok: print("{}")',
    '>>> print("{}")',
    'logger.error("{}")',
    'logging.getLogger().warning("%s", "{}")',
    'print(\n    "{}"\n)',
    'sys.exit("{}")',
    'self.assertIn("{}", output)',
    'expected = "{}"',
    'private const val HINT = "{}"',
    'Log.e(TAG, "{}")',
    'System.out.println("{}");',
    'Toast.makeText(this, "{}", 0).show()',
    'NSLog(@"{}");',
    'fatalError("{}")',
    "console.error('{}');",
    'ET_LOG(Error, "{}");',
    'if (!ok) fprintf(stderr, "{}\\n");',
    'std::cerr << "{}" << std::endl;',
    'LOG(ERROR) << "load: "\n    << "{}";',
    'echo "{}"',
]


@pytest.mark.parametrize("code", CODE)
@pytest.mark.parametrize("message", [MESSAGE, "RuntimeError: the widget is bent"])
@pytest.mark.parametrize("form", ["{}", "```\n{}\n```"])
def test_a_message_in_a_string_of_code_was_not_printed(code, message, form):
    diagnosis = diagnose(thread(form.format(code.format(message)))).diagnosis
    assert not diagnosis.findings
    assert not diagnosis.signatures


@pytest.mark.parametrize(
    "log",
    [
        "RuntimeError('{}')",
        'Optional("{}")',
        'Error Domain=org.pytorch.executorch.error Code=32 "{}"',
        '    NSLocalizedDescription = "{}";',
        'level=error msg="{}"',
        "Abort message: '{}'",
        'load("m.pte") failed: "{}"',
        'load("m.pte"): {}',
        'I call `load("m.pte")` and get "{}"',
        'print("loading")\n{}',
    ],
)
def test_a_message_that_a_log_puts_in_quotes_was_printed(log):
    assert ids(diagnose(thread(log.format(MESSAGE)))) == ["backend-not-registered"]
