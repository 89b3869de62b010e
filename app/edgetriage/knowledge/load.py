"""Finds the packs and loads them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from edgetriage.errors import InputError
from edgetriage.evidence.signatures import FINGERPRINT_VERSION
from edgetriage.knowledge.cache import ValidatedFiles, code_digest, digest
from edgetriage.knowledge.model import Knowledge, Pack, failure_from
from edgetriage.knowledge.pack_settings import PackSettings, settings_from
from edgetriage.knowledge.releases import RECIPE_FILE
from edgetriage.report.decoding import text_of

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the packs inside the package; a checkout keeps them at its top.
SHIPPED = _PACKAGE / "packs" if (_PACKAGE / "packs").is_dir() else _PACKAGE.parents[1] / "knowledge"


def load_knowledge(extra: Sequence[Path] = ()) -> Knowledge:
    """Load the shipped packs, then the extra ones. A folder named like a loaded pack extends it."""
    packs: dict[str, Pack] = {}
    digests = [str(FINGERPRINT_VERSION)]  # Stored signatures are made again when it changes.
    for root in (SHIPPED, *extra):
        for directory in _pack_directories(root):
            folder = _PackFolder(directory)
            pack = folder.load(packs)
            packs[pack.name] = pack
            digests += folder.digests
    return Knowledge({name: _with_shared(packs, name) for name in packs}, digest(*digests))


def _with_shared(packs: Mapping[str, Pack], name: str) -> Pack:
    """Return a pack with the failures of other packs that name it under `also_in`."""
    pack = packs[name]
    failures, files = dict(pack.failures), dict(pack.files)
    for other in packs.values():
        for id, failure in other.failures.items():
            if name in failure.also_in:
                failures[id], files[id] = failure, other.files[id]
    return replace(pack, failures=failures, files=files)


@cache
def shipped_knowledge() -> Knowledge:
    return load_knowledge()


def with_failure_file(
    knowledge: Knowledge, path: Path, pack_name: str | None = None
) -> tuple[Knowledge, str]:
    """Return the knowledge with the file's failure added or replaced, and that failure's id."""
    from edgetriage.knowledge.validation import read_failure

    content = _read(path)
    snippets = {name for pack in knowledge.packs.values() for name in pack.snippets}
    failure = failure_from(read_failure(path, content, snippets, may_be_draft=True))
    if failure.id in knowledge.failures:
        pack_name = knowledge.pack_of(failure.id).name
    elif pack_name is None:
        folder = path.resolve().parent.parent.name
        pack_name = folder if folder in knowledge.packs else next(iter(knowledge.packs))
    pack = knowledge.only([pack_name]).packs[pack_name]
    pack = replace(
        pack,
        failures={**pack.failures, failure.id: failure},
        files={**pack.files, failure.id: path},
    )
    return Knowledge(
        {**knowledge.packs, pack_name: pack}, digest(knowledge.digest, content)
    ), failure.id


def _pack_directories(root: Path) -> list[Path]:
    def is_pack(directory: Path) -> bool:
        return (directory / "pack.yaml").is_file() or (directory / "failures").is_dir()

    if not root.is_dir():
        raise InputError(f"the knowledge path {root} is not a folder")
    found = [root] if is_pack(root) else sorted(filter(is_pack, root.iterdir()))
    if not found:
        raise InputError(f"the knowledge path {root} holds no pack: a pack has a failures/ folder")
    return found


class _PackFolder:
    def __init__(self, directory: Path) -> None:
        self.digests: list[str] = []
        self._directory = directory
        self._validated = ValidatedFiles(directory)

    def load(self, loaded: Mapping[str, Pack]) -> Pack:
        name = self._directory.resolve().name
        base = loaded.get(name) or Pack(name, self._directory, PackSettings(name), {}, {}, {})
        own_snippets = {path: _read(path) for path in self._files("snippets", ".md")}
        snippets = {
            **base.snippets,
            **{path.name: text_of(text) or "" for path, text in own_snippets.items()},
        }
        for path, content in own_snippets.items():
            self._data(path, content, snippets)
        settings = base.settings
        if (path := self._directory / "pack.yaml").is_file():
            if name in loaded:
                raise InputError(
                    f"{path}:1: a folder that adds to the pack {name} takes no pack.yaml"
                )
            settings = settings_from(self._data(path, _read(path), snippets))
        for path in self._files("", ".yaml", ".yml"):
            if path.name not in ("pack.yaml", RECIPE_FILE):
                raise InputError(f"{path}:1: a failure file belongs in the pack's failures/ folder")
        failures, files = dict(base.failures), dict(base.files)
        elsewhere = {id: path for pack in loaded.values() for id, path in pack.files.items()}
        for path in self._files("failures", ".yaml", ".yml"):
            failure = failure_from(self._data(path, _read(path), snippets))
            if first := files.get(failure.id) or elsewhere.get(failure.id):
                from edgetriage.knowledge.validation import line_of_id

                raise InputError(
                    f"{path}:{line_of_id(path)}: duplicate id {failure.id}, also in {first}"
                )
            failures[failure.id], files[failure.id] = failure, path
        self._validated.save()
        self.digests += [digest(_read(path)) for path in self._files("", ".jsonl")]
        return Pack(name, base.directory, settings, failures, snippets, files)

    def _files(self, folder: str, *suffixes: str) -> Iterator[Path]:
        paths = sorted((self._directory / folder).glob("[!.]*"), key=lambda path: path.name)
        return (path for path in paths if path.suffix.lower() in suffixes)

    def _data(self, path: Path, content: bytes, snippets: Mapping[str, str]) -> dict[str, object]:
        self.digests.append(digest(path.name, content))
        key = digest(code_digest(), self.digests[-1], "\0".join(snippets))
        data: dict[str, object] | None = self._validated.stored.get(key)
        if data is None:
            from edgetriage.knowledge import validation

            if path.suffix.lower() == ".md":
                validation.check_snippet(path, snippets[path.name], snippets)
                data = {}
            elif path.name == "pack.yaml":
                data = validation.read_settings(path, content)
            else:
                data = validation.read_failure(path, content, snippets)
        self._validated.used[key] = data
        return data


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
