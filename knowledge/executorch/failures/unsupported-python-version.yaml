id: unsupported-python-version
title: This Python version is not supported
kind: limitation
area: build
outranks: [no-wheel-for-platform, nightly-wheel-gone]

patterns:
  - match: 'ExecuTorch does not support python version (?P<python>\d+\.\d+)\S* must satisfy'
    facts: {shown_by: installer}
  - '(?i)ExecuTorch does(?: not|n''t) support python (?:version )?(?P<python>\d+\.\d+)'
  - match: '''(?:executorch|pytorch.tokenizers|optimum.executorch)'' requires a different Python: (?P<python>\d+\.\d+)'
    facts: {shown_by: installer}
  - match: '(?:satisfies the requirement|No matching distribution found for) executorch\b'
    with: ['require a different python version: .*\b[01]\.\d+\.\d+ Requires-Python (?:<3\.1\d,)?>=3\.10']
    facts: {shown_by: installer}
  - match: '(?:satisfies the requirement|No matching distribution found for) (?:execu)?torch\b'
    when: >-
      report.python is before "3.10" or (report.python is since "3.13"
      and line is not matching "dev\\d|executorch[=>]=1\\.[1-9]|torch[=>]=2\\.1\\d")
    unless: ['2\.2\.2\)', '(?i)intel mac|macOS.*x86_64|armv7|riscv|termux']
    facts: {shown_by: installer}
  - match: 'executorch\S* .*no wheels with a matching Python (?:ABI|version|implementation) tag'
    facts: {shown_by: installer}
  - match: '(?:Dynamo is not supported on Python 3\.1\d|Python 3\.1\d\+? not yet supported for torch\.compile)'
    facts: {shown_by: python}
  # coremltools installs from source there, without its native parts.
  - match: 'RuntimeError: BlobWriter not loaded'
    when: report.python is since "3.13"
    facts: {shown_by: python, lacking: coremltools}
  # Syntax and arguments that came with Python 3.9 and 3.10.
  - match: 'unsupported operand type\(s\) for \|: ''(?:type|\w*GenericAlias|\w+Meta)'' and|dataclass\(\) got an unexpected keyword argument ''(?:slots|kw_only)''|''type'' object is not subscriptable|cannot import name ''(?:TypeAlias|ParamSpec|TypeGuard)'' from ''typing'''
    when: report.python is before "3.10"
    facts: {shown_by: python}
  - '(?i)(?:(?:cannot|can''t|unable to|fails? to|failed to) (?:pip )?install(?: executorch)?|(?:install(?:ation)?|pip install executorch)`? (?:fails|failed)|no (?:\w+ )?wheels?(?: available)?) (?:on|with|for|under|in|using) python\s?(?P<python>3\.(?:[6-9]|1[3-9]))\b'
  # Python 3.11 refuses these defaults, which 0.1 has.
  - match: 'mutable default <class ''executorch\.'
    facts: {first_release: "yes", shown_by: python}
  - '(?i)\bexecutorch (?:does(?: not|n''t)|won''t|will not|cannot be) (?:install|build)(?:ed)? (?:on|with|under) python\s?(?P<python>3\.(?:[6-9]|1[3-9]))\b'
  # Poetry and uv, which compare the project's range of Pythons with the package's.
  - match: '\bexecutorch requires Python [<>]|\bexecutorch\S* depends on Python[<>]'
    facts: {shown_by: installer}
  - match: '(?i)\bpython\s?(?P<python>3\.(?:[6-9]|1[3-9]))(?:\.\d+)? (?:is )?(?:not (?:yet )?supported|unsupported|isn''t supported)'
    with: ['(?i)pip3? install|install_(?:requirements|executorch)']

let:
  running: python or report.python

basis:
  # Whoever says in their own words that a Python is unsupported may be asking for its support.
  certain: shown_by

cause: |
  {% if lacking %}The installed `coremltools` has no native libraries for{% else %}This ExecuTorch release does not support{% endif %} the Python that you are running.
  {% if running %}Yours is {{ running }}. {% endif %}{% if lacking %}{% elif first_release %}The earliest releases stop at 3.10.{% elif running is before "3.11" %}The minimum is 3.10, and 3.11 from ExecuTorch 1.6 on.{% elif running is since "3.15" %}Python 3.15 needs ExecuTorch 1.6 or later.{% elif running is since "3.14" %}Python 3.14 needs ExecuTorch 1.4 or later.{% elif running is since "3.13" %}Python 3.13 needs ExecuTorch 1.1 or later.{% endif %}

steps:
  - when: first_release
    do: Move to a current release, with `pip install -U executorch` or a checkout of its tag.
    last: true
  - do: |
      Make a new environment with Python 3.11, which every release since 0.4 accepts, and install there:

      ```sh
      conda create -yn executorch python=3.11
      conda activate executorch
      ```

      Without conda, `uv venv --python 3.11` makes one too.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/install_utils.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/pyproject.toml

examples:
  match:
    - text: 'ERROR: ExecuTorch does not support python version 3.13.2: must satisfy ">=3.10,<3.13"'
      basis: certain
      facts: {python: "3.13"}
    - text: "ERROR: Package 'executorch' requires a different Python: 3.9.18 not in '>=3.10'"
    - text: "Python 3.9.6\nERROR: No matching distribution found for executorch"
    - text: "Python version: 3.9.2\nTypeError: unsupported operand type(s) for |: 'type' and 'NoneType'"
    - text: "Unable to install executorch on Python 3.14"
      basis: likely
    - text: "ValueError: mutable default <class 'executorch.exir.capture._config.CaptureConfig'> for field config is not allowed"
    - text: "ExecuTorch won't install under Python 3.9"
    - text: "Because executorch==0.6.0 depends on Python>=3.10 and the current Python version (3.9.6) does not satisfy it"
    - text: "install_executorch.sh stops. Is Python 3.14 not supported?"
    - |
      ERROR: Ignored the following versions that require a different python version: 0.6.0 Requires-Python >=3.10
      ERROR: No matching distribution found for executorch
    - "Because executorch==0.7.0 has no wheels with a matching Python ABI tag (e.g., `cp313`), the requirements are unsatisfiable."
    - "RuntimeError: Dynamo is not supported on Python 3.12+"
    - text: "Python version: 3.13.2\n```\nRuntimeError: BlobWriter not loaded\n```"
      basis: certain
      says: ["coremltools"]
  no_match:
    - "Python 3.11.4\nERROR: No matching distribution found for executorch"
    - "Python 3.13.1\nERROR: No matching distribution found for executorch==1.2.0"
    - "Python version: 3.9.2\nThe export works, but the model is slow."
