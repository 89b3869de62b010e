import itertools
import time
import tracemalloc

import pytest

from edgetriage import limits
from edgetriage.demo.fake.server import FakeResponse, Server
from edgetriage.errors import InputError
from edgetriage.github import downloads, fetch
from edgetriage.github.downloads import Downloader
from edgetriage.github.errors import Transient
from edgetriage.report.links import find_links
from edgetriage.report.thread import Comment, Thread


@pytest.fixture
def download(hub):
    """Gives each attachment's name, with its content or else its problem."""

    def run(*urls, origins=hub.origins, **options):
        thread = Thread(body="\n".join(urls))
        with Downloader(hub.api_url, origins).attachments(find_links(thread), **options) as files:
            return [(file.name, file.problem or file.content.read()) for file in files]

    return run


@pytest.fixture
def elsewhere():
    """Another origin, which answers with what `response` is set to."""

    def answer(request):
        server.seen.append(request)
        return server.response

    server = Server(answer)
    server.seen, server.response = [], FakeResponse(200, b"from elsewhere")
    yield server
    server.stop()


def streamed(size):
    whole, rest = divmod(size, limits.MB)
    return lambda: itertools.chain(itertools.repeat(b"x" * limits.MB, whole), [b"x" * rest])


def dripping():
    while True:
        time.sleep(0.05)
        yield b"x"


def test_files_belong_to_their_post_and_last_for_the_block(hub):
    model = Comment("ana", f"[model]({hub.attach('model.pte', b'ET12')})")
    thread = Thread("Title", hub.attach("run.log", b"log"), "ana", (model,))
    with Downloader(hub.api_url, hub.origins).attachments(find_links(thread)) as files:
        found = [(file.name, file.post, file.content.read()) for file in files]
    assert found == [("run.log", 0, b"log"), ("model.pte", 1, b"ET12")]
    assert files[0].content.closed
    assert not any("authorization" in request.headers for request in hub.requests)


def test_an_unreadable_file_is_named_and_the_rest_is_fetched(hub, download):
    urls = hub.attach("a.log", b"a", private=True), hub.attach("my model.pte", b"b")
    assert download(*urls) == [("a.log", "could not be downloaded (404)"), ("my model.pte", b"b")]
    with pytest.raises(Transient, match="404"):
        download(*urls, raise_transient=True)


def test_other_origins_are_never_asked(hub, download, elsewhere):
    url = f"{elsewhere.url}/user-attachments/files/1/a.log"
    disguised = url.replace("://", f"://{hub.web_url.removeprefix('http://')}@")
    assert download(url, disguised) == [("a.log", "is on a host that I do not download from")] * 2
    for target in (url, disguised, url.removeprefix("http:")):
        [(_, problem)] = download(hub.files.redirect("a.log", hub.files.redirect("b.log", target)))
        assert problem == "leads to a host that attachments are not downloaded from"
    assert elsewhere.seen == []
    assert download(url, origins=[elsewhere.url + "/"]) == [("a.log", b"from elsewhere")]


def test_a_redirect_to_a_local_file_is_not_followed(hub, download, tmp_path):
    (tmp_path / "secret").write_text("secret")
    [(_, problem)] = download(hub.files.redirect("a.log", (tmp_path / "secret").as_uri()))
    assert problem.startswith("leads to a host")


def test_the_limit_on_redirects(hub, download):
    url = hub.attach("a.log", b"a")
    for _ in range(fetch.MOST_REDIRECTS - 1):
        url = hub.files.redirect("a.log", url)
    assert download(url) == [("a.log", b"a")]
    assert download(hub.files.redirect("a.log", url)) == [("a.log", "redirects more than 5 times")]


@pytest.mark.parametrize("content", [lambda size: b"x" * size, streamed], ids=["sized", "streamed"])
def test_the_limit_on_size(hub, download, content):
    (_, fits), (_, problem) = download(
        hub.attach("fits.log", content(limits.ATTACHMENT_BYTES)),
        hub.attach("over.log", content(limits.ATTACHMENT_BYTES + 1)),
    )
    assert (len(fits), problem) == (limits.ATTACHMENT_BYTES, "is over the limit of 25 MB")


def test_an_endless_download_ends_in_little_memory(hub, download):
    download(hub.attach("warm.log", b"imports what is needed"))
    url = hub.attach("endless.log", lambda: itertools.repeat(b"x" * 65536))
    tracemalloc.start()
    try:
        assert download(url) == [("endless.log", "is over the limit of 25 MB")]
        assert tracemalloc.get_traced_memory()[1] < 5 * limits.MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("extra", [0, 1])
def test_the_limit_on_all_files_together(hub, extra):
    whole, rest = divmod(limits.UNPACKED_BYTES, limits.ATTACHMENT_BYTES)
    sizes = [limits.ATTACHMENT_BYTES] * whole + [rest + extra]
    thread = Thread(body=" ".join(hub.attach("a.log", streamed(size)) for size in sizes))
    with Downloader(hub.api_url, hub.origins).attachments(find_links(thread)) as files:
        last = "takes the thread's files over the limit of 256 MB" if extra else None
        assert [file.problem for file in files] == [None] * whole + [last]


def test_the_limit_on_the_number_of_files(hub, download):
    urls = [hub.attach(f"{index}.log", b"x") for index in range(limits.ATTACHMENTS + 5)]
    assert {content for _, content in download(*urls[: limits.ATTACHMENTS])} == {b"x"}
    past = [("30.log", "and any later files are past the limit of 30 attachments")]
    assert download(*urls[: limits.ATTACHMENTS + 1])[limits.ATTACHMENTS :] == past
    hub.requests.clear()
    assert download(*urls)[limits.ATTACHMENTS :] == past
    assert len(hub.requests) == 2 * limits.ATTACHMENTS


def test_a_slow_download_may_finish_but_not_go_on_for_ever(hub, download, monkeypatch):
    slow = hub.attach("slow.log", lambda: itertools.islice(dripping(), 5))
    assert download(slow) == [("slow.log", b"xxxxx")]
    monkeypatch.setattr(downloads, "FILE_SECONDS", 0.3)
    assert download(hub.attach("a.log", dripping)) == [("a.log", "took too long to download")]
    hub.faults.inject("timeout")
    assert download(slow) == [("slow.log", "took too long to download")]


def test_slow_files_share_one_deadline(hub, download, monkeypatch):
    monkeypatch.setattr(downloads, "THREAD_SECONDS", 0.3)
    files = download(hub.attach("a.log", dripping), hub.attach("b.log", b"b"))
    assert files[1] == ("b.log", "was skipped: earlier downloads used up the time")


@pytest.mark.parametrize("fault", ["502-before", "disconnect", "secondary-429"])
def test_a_passing_fault_can_be_raised(hub, download, fault):
    url = hub.attach("a.log", b"a")
    hub.faults.inject(fault, times=2)
    assert download(url)[0][1].startswith("could not be downloaded (")
    with pytest.raises(Transient):
        download(url, raise_transient=True)
    assert download(url) == [("a.log", b"a")]


@pytest.mark.parametrize(
    ("response", "problem"),
    [
        (FakeResponse(200, b"<html>", {"Content-Type": "text/html"}), "a web page came instead"),
        (FakeResponse(200, [b"cut"], {"Content-Length": "100"}), "the connection failed"),
        (FakeResponse(302), "(302)"),
        (FakeResponse(302, headers={"Location": "http://[broken"}), ""),
    ],
)
def test_what_is_not_the_file_is_a_problem(download, elsewhere, response, problem):
    elsewhere.response = response
    [(_, found)] = download(f"{elsewhere.url}/a.log", origins=[elsewhere.url])
    assert problem in found


def test_a_gist_gives_all_its_files_whole(hub, download):
    large = "line\n" * 300_000
    url = hub.gist({"a.log": "é", "b.log": large, "c.png": "picture"})
    assert download(url) == [("a.log", "é".encode()), ("b.log", large.encode())]


def test_a_gists_file_that_comes_in_base64_is_decoded(hub, download):
    log = "It failed.\r\n".encode("utf-16")
    assert download(hub.gist({"a.log": log})) == [("a.log", log)]


def test_a_gists_files_count_towards_the_limit(hub, download):
    files = download(hub.gist({f"{index:02}.log": "x" for index in range(40)}))
    assert [content == b"x" for _, content in files] == [True] * limits.ATTACHMENTS + [False]


def test_a_gist_is_read_raw_once_the_api_refuses(hub, download):
    hub.limits.requests_per_hour = 0
    assert [content for _, content in download(hub.gist({"a.log": "a"}))] == [b"a"]


def test_a_passing_fault_does_not_shrink_a_gist_to_one_file(hub, download):
    hub.faults.inject("502-before", path="^/gists/")
    with pytest.raises(Transient):
        download(hub.gist({"a.log": "a", "b.log": "b"}), raise_transient=True)


def test_a_missing_gist(hub, download):
    url = f"{hub.web_url}/gist/ana/{'a' * 32}"
    assert download(url) == [("gist aaaaaaa", "could not be downloaded (404)")]


def test_a_bad_origin_is_named(hub):
    with pytest.raises(InputError, match=r"'files\.example' must look like"):
        Downloader(hub.api_url, ["files.example"])
