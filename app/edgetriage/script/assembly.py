"""Chooses among a thread's blocks, and puts them together as one script."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from edgetriage.limits import SNIPPET_BYTES
from edgetriage.script.blocks import Block, Unit
from edgetriage.script.values import SnippetTooLarge

# A thread may hold several versions of a script that is itself within the limit.
_MOST_VERSIONS = 4
_MOST_BLOCKS = 100


def assemble(blocks: Sequence[Block], usual_names: set[str]) -> list[Unit]:
    """The newest version of the script. Empty when no block is about a model."""
    related = _related(_without_printed_models(blocks, usual_names))
    size = sum(len(unit.code) for block in related for unit in block.units)
    if size > _MOST_VERSIONS * SNIPPET_BYTES:
        raise SnippetTooLarge
    if len(related) > _MOST_BLOCKS:
        raise SnippetTooLarge(f"{_MOST_BLOCKS} separate pieces")
    failing = any(_exports(block.units) and not block.said_to_work for block in related)
    script = _Draft(usual_names)
    for block in related:
        alternative = _exports(block.units) or _binds(block.units) & script.bound
        if not (block.said_to_work and failing and alternative and _is_variant(block, script)):
            script.add(block.units)
    return script.units


def _without_printed_models(blocks: Sequence[Block], usual_names: set[str]) -> list[Block]:
    """Beside a script that needs nothing else, a model that is only defined is its output."""
    complete = {
        block.units[0].post
        for block in blocks
        if _exports(block.units) and not block.only_defines_a_model
        if _needs(block.units) <= usual_names
    }
    return [b for b in blocks if not (b.only_defines_a_model and b.units[0].post in complete)]


def _is_variant(block: Block, script: "_Draft") -> bool:
    """Whether a block that is said to work is an alternative to the failing code.

    Words such as "export works" may also introduce a step that the failing code builds on.
    """
    return script.exports or (_exports(block.units) and any(unit.lowers for unit in block.units))


def _binds(units: Iterable[Unit]) -> set[str]:
    return {name for unit in units if not unit.is_import for name in unit.binds}


def _exports(units: Iterable[Unit]) -> bool:
    return any(unit.exports for unit in units)


def _needs(units: Iterable[Unit]) -> set[str]:
    """The names that are read before anything binds them."""
    bound: set[str] = set()
    needed: set[str] = set()
    for unit in units:
        needed |= unit.reads - bound
        bound |= unit.binds
    return needed


def _related(blocks: Sequence[Block]) -> list[Block]:
    """The blocks about a model, and those that share a name with them."""
    binding, needing = defaultdict(list), defaultdict(list)
    for block in blocks:
        for name in {name for unit in block.units for name in unit.binds}:
            binding[name].append(block)
        for name in _needs(block.units):
            needing[name].append(block)
    waiting = [block for block in blocks if block.is_about_a_model]
    chosen = set(waiting)
    if chosen:
        chosen |= {block for block in blocks if block.units[0].statements[0].is_method}
    while waiting:
        units = waiting.pop().units
        tied = [block for name in _needs(units) | _binds(units) for block in binding.pop(name, [])]
        tied += [block for name in _binds(units) for block in needing.pop(name, [])]
        waiting += set(tied) - chosen
        chosen.update(tied)
    return [block for block in blocks if block in chosen]


class _Draft:
    def __init__(self, usual_names: set[str]) -> None:
        self._usual_names = usual_names
        self.units: list[Unit] = []
        self.bound: set[str] = set()
        self.exports = False
        self._needed: set[str] = set()

    def add(self, units: Sequence[Unit]) -> None:
        later_post = bool(self.units) and units[0].post > max(unit.post for unit in self.units)
        supplied = self._needed & {name for unit in units for name in unit.binds}
        lacking = _needs(units) - self._usual_names
        first_line = units[0].statements[0]
        is_a_test = first_line.text.startswith("def test")
        if first_line.is_method and len(units) == 1 and not is_a_test:
            self._override_method(units[0])
        elif is_a_test and not later_post:
            self.units += units
        elif _exports(units) and self.exports and (later_post or not lacking & self._results()):
            self._restart(units)
        elif supplied - self.bound and not _exports(units):
            first = next(index for index, unit in enumerate(self.units) if unit.reads & supplied)
            self.units[first:first] = units
        elif self.exports and later_post and _binds(units) & self.bound:
            self._revise(units)
        elif self.exports and later_post and self._changes_export(units):
            first = next(index for index, unit in enumerate(self.units) if unit.exports)
            self.units[first:first] = units
        elif not self.exports or any(unit.lowers or unit.exports for unit in units):
            self.units += units
        elif lacking and lacking <= self.bound:
            # Code after the export is kept only if it uses the script's names and no others.
            self.units += units
        self.bound = {name for unit in self.units for name in unit.binds}
        self.exports = _exports(self.units)
        self._needed = _needs(self.units)

    def _results(self) -> set[str]:
        """The names that hold an exported program, or something made from one."""
        results: set[str] = set()
        for unit in self.units:
            if unit.exports or unit.reads & results:
                results |= unit.binds
        return results

    def _changes_export(self, units: Sequence[Unit]) -> bool:
        """Whether the code only adjusts what goes into the export, as `model.eval()` does."""
        position = next(index for index, unit in enumerate(self.units) if unit.exports)
        known = {name for unit in self.units[:position] for name in unit.binds} | self._usual_names
        exported = self.units[position].reads - self._usual_names
        return _needs(units) <= known and any(unit.changes & exported for unit in units)

    def _restart(self, units: Sequence[Unit]) -> None:
        """Replaces the old export with a new one, keeping only the old code that it needs."""
        last = max(index for index, unit in enumerate(self.units) if unit.exports)
        same_result = self.units[last].binds & _binds(unit for unit in units if unit.exports)
        unfinished = same_result and not any(unit.lowers for unit in units)
        tail = self.units[last + 1 :] if unfinished else []
        new = [*units, *tail]
        needed = _needs(new)
        kept = []
        for unit in reversed(self.units[: len(self.units) - len(tail)]):
            if unit.binds & needed or (unit.changes - self._usual_names) & needed:
                kept.append(unit)
                needed = (needed - unit.binds) | unit.reads
        self.units = [*reversed(kept), *new]

    def _revise(self, units: Sequence[Unit]) -> None:
        """Puts each new definition, with the statements before it, where the old one was."""
        places = defaultdict(list)
        for index, unit in enumerate(self.units):
            for name in _binds([unit]):
                places[name].append(index)
        slots = [[unit] for unit in self.units]
        waiting: list[Unit] = []
        slot = slots[-1]
        for unit in units:
            waiting.append(unit)
            names = _binds([unit]) & places.keys()
            if not names:
                continue
            if unit.reads & names:
                slot = slots[max(places[name][-1] for name in names)]
            else:
                slot = slots[min(places[name][0] for name in names)]
                if slot[0].post < unit.post:
                    slot.clear()
            slot += waiting
            waiting = []
        slot += waiting
        self.units = [unit for slot in slots for unit in slot]

    def _override_method(self, method: Unit) -> None:
        """Adds a method that was pasted alone to the one earlier class that defines it."""
        start = method.statements[0].text.partition("(")[0] + "("
        owners = [
            index
            for index, unit in enumerate(self.units)
            if unit.statements[0].keyword == "class" and unit.post < method.post
            if any(statement.text.startswith(start) for statement in unit.statements)
        ]
        if len(owners) == 1:
            owner = self.units[owners[0]]
            code = owner.code + "\n\n" + textwrap.indent(method.code.strip("\n"), "    ")
            # The method stays as a unit without code, so that its text and its post are credited.
            self.units[owners[0] : owners[0] + 1] = [
                replace(owner, code=code),
                replace(method, code=""),
            ]
