"""The parts of a Python installation that a confined program may see."""

import json
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlparse

_DESCRIBE = """
import json, site, sys, sysconfig
user = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
print(json.dumps({
    "executable": sys._base_executable,
    "prefix": sys.base_prefix,
    "standard": [sysconfig.get_path("stdlib"), sysconfig.get_config_var("DESTSHARED") or ""],
    "sites": user + site.getsitepackages(),
    "path": sys.path,
}))
"""


@dataclass(frozen=True)
class Interpreter:
    executable: Path
    """The resolved binary, so that a virtual environment's folder need not be visible."""
    libraries: tuple[Path, ...]
    site_packages: tuple[Path, ...]

    @staticmethod
    @cache
    def current() -> "Interpreter":
        return Interpreter.at(Path(sys.executable))

    @staticmethod
    def at(python: Path, *, editable: bool = False) -> "Interpreter":
        """Asks a trusted Python where its parts are. `editable` adds what `pip -e` installed."""
        answer = subprocess.run([python, "-E", "-c", _DESCRIBE], capture_output=True, cwd="/")
        answer.check_returncode()
        facts = json.loads(answer.stdout.splitlines()[-1])
        prefix = facts["prefix"]
        # Conda's packages are partly links into these two.
        parts = ("lib", "bin") if Path(prefix, "conda-meta").is_dir() else ("lib",)
        libraries = _folders([*(f"{prefix}/{part}" for part in parts), *facts["standard"]])
        sites = _folders(facts["sites"])
        if editable:
            checkouts = _checkouts(sites)
            path = _folders(facts["path"])
            sites += tuple(entry for entry in path if any(map(entry.is_relative_to, checkouts)))
            libraries += checkouts
        return Interpreter(Path(facts["executable"]).resolve(), libraries, (*dict.fromkeys(sites),))


def _checkouts(sites: tuple[Path, ...]) -> tuple[Path, ...]:
    """Whole checkouts, because the folder on the path may only hold links into the rest."""
    records = (path for site in sites for path in site.glob("*.dist-info/direct_url.json"))
    origins = [json.loads(record.read_bytes()) for record in records]
    urls = [origin["url"] for origin in origins if origin.get("dir_info", {}).get("editable")]
    return _folders([unquote(urlparse(url).path) for url in urls])


def _folders(names: list[str]) -> tuple[Path, ...]:
    paths = (Path(name).resolve() for name in names if name)
    return tuple(dict.fromkeys(path for path in paths if path.is_dir()))
