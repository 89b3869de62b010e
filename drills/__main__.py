"""Runs the drills: `python -m drills`. Exits with 1 when one fails."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import platformdirs

from drills import environments
from drills.drill import Drill, load_drills
from drills.environments import Environment
from drills.runner import Runner

RELEASES = ("0.6.0", "installed", "newest")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m drills", description=__doc__)
    parser.add_argument("failures", nargs="*", metavar="CLASS", help="default: every class")
    parser.add_argument(
        "--release",
        action="append",
        help=f"a number, `installed` or `newest`; repeatable (default: {' '.join(RELEASES)})",
    )
    parser.add_argument("--quick", action="store_true", help="leave out the slow drills")
    parser.add_argument("--verbose", action="store_true", help="show passing drills in full too")
    parser.add_argument(
        "--cache",
        type=Path,
        default=platformdirs.user_cache_path("edgetriage") / "drills",
        help="the folder for environments (default: %(default)s)",
    )
    return parser.parse_args()


def suits(drill: Drill, environment: Environment, is_last: bool) -> bool:
    if drill.once:
        # An old release's environment may be conda's, in which CMake finds more by itself.
        return is_last and environment.release >= environments.installed().release
    if drill.needs_required_torch and not environment.has_required_torch():
        return False
    return drill.exists_in(environment.release)


def table(results: dict[str, dict[str, list[bool]]], releases: Sequence[str]) -> str:
    """Passed drills over drills run, for each class and release, in Markdown."""
    rows = [["class", *releases], ["---"] * (1 + len(releases))]
    for failure, by_release in sorted(results.items()):
        runs = [by_release.get(release) for release in releases]
        rows.append([failure, *(f"{sum(run)}/{len(run)}" if run else "-" for run in runs)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> str | None:
    arguments = parse_arguments()
    drills = load_drills()
    if unknown := set(arguments.failures) - {drill.failure for drill in drills}:
        return f"No drill for {', '.join(sorted(unknown))}"
    drills = [
        drill
        for drill in drills
        if drill.failure in (arguments.failures or [drill.failure])
        and not (arguments.quick and drill.slow)
    ]
    cache = arguments.cache.resolve()
    cache.mkdir(parents=True, exist_ok=True)
    found = [environments.for_release(name, cache) for name in arguments.release or RELEASES]
    chosen = {str(environment.release): environment for environment in found}
    results: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for release, environment in chosen.items():
        print(f"== executorch {release}, torch {environment.package('torch').version}", flush=True)
        with closing(Runner(environment, cache)) as runner:
            for drill in drills:
                if not suits(drill, environment, release == list(chosen)[-1]):
                    continue
                outcome = runner.run(drill)
                results[drill.failure][release].append(not outcome.problem)
                verdict = f"FAILED, {outcome.problem}" if outcome.problem else "passed"
                print(f"{drill.failure} ({drill.name}): {verdict}", flush=True)
                if outcome.problem or arguments.verbose:
                    print(outcome.transcript, flush=True)
    print(f"\n{table(results, list(chosen))}\n")
    passes = [passed for row in results.values() for runs in row.values() for passed in runs]
    summary = f"{sum(passes)} of {len(passes)} runs passed, in {len(results)} classes"
    if not passes or not all(passes):
        return summary
    print(summary)
    return None


if __name__ == "__main__":
    sys.exit(main())
