"""What must hold for any report."""

import codecs
import html
import re
from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from edgetriage import limits
from edgetriage.comment.render import comment_for
from edgetriage.diagnosis.values import Diagnosis, Finding
from edgetriage.evidence.rerun import Fix, Rerun, Run
from edgetriage.evidence.values import Hit, Place, Problem
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.files import report_from
from edgetriage.report.thread import Attachment, Thread
from tests.reports import MISSING, RESIZE, thread

pytestmark = pytest.mark.slow

seeded = settings(
    derandomize=True,
    deadline=None,
    max_examples=300,
    suppress_health_check=list(HealthCheck),
    database=None,
)

KNOWLEDGE = shipped_knowledge()
EXAMPLES = [example.text for one in KNOWLEDGE.failures.values() for example in one.examples.match]
PREFIXES = [
    "",
    "> ",
    "03-04 10:11:12.130  4100  4122 E app     : ",
    "03-04 10:11:12.130 W/System.err( 4100): ",
    "03-04 10:11:12.130: I/app(4100): ",
    "2026-03-04 10:11:12.130 4100-4122/com.a.b E/app: ",
    "2026-03-04 10:11:12.130  4100-4122  app      com.a.b      E  ",
    "2026-03-04T10:11:12.1300000Z ",
]
NOISE = [
    "",
    "D/XNNPACK( 4100): created workspace of size 42368",
    "E/Sensors(  812): Failed to read node /sys/class/x: No such file or directory",
    "[ 42%] Building CXX object CMakeFiles/a.dir/a.cpp.o",
    "[cpuinfo_utils.cpp:87] Failed to open midr file /sys/devices/soc0/image_version",
    "Téléchargement: 100%",
]
ENCODINGS = {
    "utf-8": b"",
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-32-le": codecs.BOM_UTF32_LE,
}


def found(text, data=None):
    triage = diagnose(*report_from("report.txt", data or text.encode()))
    return [(one.id, dict(one.facts)) for one in triage.diagnosis.findings]


@seeded
@given(
    st.sampled_from(EXAMPLES),
    st.lists(st.sampled_from(NOISE), max_size=4),
    st.lists(st.sampled_from(NOISE), max_size=4),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(sorted(ENCODINGS)),
)
def test_noise_line_endings_and_encodings_change_no_finding(text, before, after, ending, encoding):
    saved = ending.join([*before, *text.splitlines(), *after])
    assert found(saved, ENCODINGS[encoding] + saved.encode(encoding)) == found(text)


@seeded
@given(
    st.sampled_from([text for text in EXAMPLES if "\n" not in text.strip()]),
    st.sampled_from(PREFIXES),
)
def test_a_log_prefix_changes_no_finding(text, prefix):
    assert [id for id, _ in found(prefix + text)] == [id for id, _ in found(text)]


# Each hostile piece carries the canary, so that one search finds any that got out.
HOSTILE = st.lists(
    st.sampled_from(
        [
            *("@canary", "@org/canary", "#4242", "GH-4242", "a/canary#4242", "&#64;canary"),
            *("https://github.com/a/canary/issues/4242", "www.canary.example", "[a](//canary)"),
            *("<canary>", "<img src=canary>", "</details><canary>", "<!-- canary", "![canary](x)"),
            *("`", "``", "```", "\n```\n", "\n~~~\n", "\\", "\n", "\r", "\n\n", "    ", " ", "|"),
            *("`" * 90, "\n" + "`" * 300 + "\n"),
            *("**", "'", '"', ", ", "\x02", "\x03", "\u2028", "{{ 4242 }}", "{% canary %}", "7"),
        ]
    ),
    min_size=1,
    max_size=8,
).map("".join)


class Outside(HTMLParser):
    """Collects what GitHub would act on: tags, and text that is not in code."""

    def __init__(self):
        super().__init__()
        self.depth, self.seen = 0, []

    def handle_starttag(self, tag, attributes):
        self.depth += tag == "code"
        self.seen.append(self.get_starttag_text())

    def handle_endtag(self, tag):
        self.depth -= tag == "code"

    def handle_data(self, data):
        if not self.depth:
            self.seen.append(data)

    def handle_comment(self, data):
        self.seen.append(data)


def assert_harmless(comment):
    page = cmarkgfm.markdown_to_html_with_extensions(
        comment, options=Options.CMARK_OPT_UNSAFE, extensions=["table", "autolink", "strikethrough"]
    )
    outside = Outside()
    outside.feed(page)
    assert not re.search("canary|4242", html.unescape("".join(outside.seen)))
    assert page.endswith("</sub></p>\n")
    assert len(comment) <= limits.COMMENT_CHARACTERS - 200


@seeded
@given(st.sampled_from(EXAMPLES), HOSTILE, st.floats(0, 1), HOSTILE)
def test_no_report_gets_markup_into_the_comment(text, hostile, where, name):
    at = int(len(text) * where)
    body = f"{text[:at]}{hostile}{text[at:]} {hostile}\n{hostile} {RESIZE} {hostile}"
    report = thread(body, title="ExecuTorch fails")
    attachments = [
        Attachment(name, problem="is gone"),
        Attachment(name, f"{MISSING}{hostile}".encode()),
    ]
    assert_harmless(diagnose(report, attachments).text)


@settings(seeded, max_examples=600)
@given(
    st.sampled_from(sorted(KNOWLEDGE.failures)),
    HOSTILE,
    st.sampled_from(["android", "ios", "linux", "windows"]),
    st.data(),
)
def test_no_fact_gets_markup_into_any_class_advice(id, hostile, platform, data):
    pack = KNOWLEDGE.pack_of(id)
    names = sorted(pack.failures[id].fact_names())
    facts = dict.fromkeys(data.draw(st.sets(st.sampled_from(names))) if names else (), hostile)
    evidence = (Hit(Place(0, 0, 1, hostile), hostile),)
    finding = Finding(id, pack.name, "", facts, evidence, dict.fromkeys(facts, (hostile, hostile)))
    environment = dict.fromkeys([*pack.settings.environment, "export_inputs"], hostile) | {
        "platform": platform
    }
    diagnosis = Diagnosis(
        (finding, finding),
        environment=environment,
        problems=(Problem(hostile, 0, hostile),),
        pack=pack.name,
    )
    assert_harmless(comment_for(diagnosis, KNOWLEDGE, Thread(body=hostile)))


@seeded
@given(
    HOSTILE,
    st.sampled_from(["reproduced", "incomplete", "output-mismatch", "cannot-run-here"]),
    st.booleans(),
    st.sampled_from([1, 9000]),
)
def test_no_rerun_gets_markup_into_the_comment_or_makes_it_too_long(
    hostile, outcome, verified, times
):
    many, long = (hostile,) * 3, hostile * times
    run = Run(
        "1.0.1",
        "2.9.1",
        outcome,
        error=hostile,
        output=long,
        operators=many,
        delegates=many,
        inputs=many,
        replayed=hostile,
    )
    fix = Fix("dynamic-shapes", long, verified, error=hostile)
    rerun = Rerun(
        outcome,
        long,
        operators=many,
        fix=fix,
        missing=many,
        repairs=many,
        snippet=long,
        runs=(run,),
    )
    assert_harmless(diagnose(thread(RESIZE), rerun=rerun).text)


def test_the_longest_report_makes_a_short_comment():
    lines = [f"{text.strip()} {'x' * 3000}" for text in EXAMPLES]
    attachments = [Attachment("n" * 5000 + str(n), problem="is gone") for n in range(100)]
    assert_harmless(diagnose(thread(*lines), attachments).text)
