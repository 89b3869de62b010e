"""Fuzzes the .pte reader. Needs atheris.

python fuzz/program.py -max_total_time=180 -timeout=5 $(mktemp -d) tests/data/programs
"""

import json
import sys

import atheris

with atheris.instrument_imports(include=["edgetriage"]):
    from edgetriage.errors import InputError
    from edgetriage.evidence.pte.program import read_program


def check(data: bytes) -> None:
    try:
        program = read_program(data)
    except InputError as error:
        assert str(error).isprintable()
        return
    json.dumps(program.to_json())
    assert program.main in program.methods
    for method in program.methods:
        assert method.planned_bytes >= 0
        shown = [method.name, *method.operators, *method.delegates, *map(str, method.inputs)]
        assert all(text.isprintable() for text in shown)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
