id: source-tree-shadows-package
title: Python imports the checkout, not the installed package
kind: usage
area: build
drilled: true
outranks: [python-bindings-missing, flatc-not-found]

patterns:
  # Installing copies these schemas beside the serializer; a checkout keeps them elsewhere.
  - match: 'No such file or directory: .*\b(?P<schema>(?:program|scalar_type|bundled_program_schema|etdump_schema_flatcc)\.fbs)'
    when: line is not matching "(?:site|dist)-packages"
    facts: {lacks: schema}
  - match: '(?i)\b(?P<schema>(?:program|scalar_type)\.fbs)[`''"]? (?:file )?(?:is |was )?(?:not found|missing|does(?: not|n''t) exist)'
    unless: &installed ['-packages[/\\]+executorch[/\\]+exir[/\\]+_serialize[/\\]+\w+\.fbs']
  - match: '(?i)(?:missing|(?:cannot|can''t|could not) find|FileNotFoundError:?) (?:the |file )*[`''"]?[\w./]*\b(?P<schema>(?:program|scalar_type)\.fbs)'
    unless: *installed
  - 'cannot import name ''\w+'' from ''executorch(?:\.exir)?'' \(unknown location\)'
  - match: 'No module named [`''"]executorch\.exir[`''"]'
    weak: true
  # From 1.5 on, installing generates this module too.
  - match: 'cannot import name \x27executorch_flatbuffer\x27 from|No module named \x27executorch\.exir\._serialize\.generated\.executorch_flatbuffer'
    when: line is not matching "(?:site|dist)-packages"
    facts: {lacks: module}

placeholders:
  CLONE: the path of your clone

basis:
  # An editable install that lacks these files is the project's fault, and `unknown location` also fits no install at all.
  certain: lacks and report.install != "editable"

cause: |
  {% if report.install == "editable" and not schema %}
  The editable install does not give Python this part of `executorch`.
  {% else %}
  Python is importing `executorch` from a folder of that name, such as your clone, and not from the installed package.
  {% endif %}
  {% if schema %}Only the installed package has {{ schema }} in that place.{% endif %}

steps:
  - when: report.install == "editable" and not schema
    do: Install without `--editable`, or repeat the editable install if you have pulled or cleaned since, as it generates files. If a fresh one fails too, that is for a maintainer to mend.
    last: true
  - when: report.install == "editable"
    do: An editable install uses the checkout on purpose, but needs the schemas beside the serializer. Copy `schema/program.fbs` and `schema/scalar_type.fbs` into `exir/_serialize/`, or install without `--editable`.
    last: true
  - when: schema in ("program.fbs", "scalar_type.fbs") and report.backend == "qnn"
    do: The Qualcomm examples import the checkout on purpose, so copy `schema/program.fbs` and `schema/scalar_type.fbs` into its `exir/_serialize/`.
    last: true
  - when: report.os == "windows"
    do: Run from a folder that does not hold the clone, with the clone's parent off `PYTHONPATH`. Python also searches the script's own folder, so move a clone that sits beside the script.
    last: true
  - do: |
      Python searches the working directory, the script's folder and `PYTHONPATH` first. Take the clone out of their reach:

      ```sh
      unset PYTHONPATH
      mkdir -p third-party && mv <CLONE> third-party/
      ```

      If your script is inside the clone, it is enough to run it from the clone's own root.

more: |
  `python -c "import executorch; print(list(executorch.__path__))"` should print only a path in `site-packages`.

ask: |
  What does `python -c "import executorch; print(list(executorch.__path__))"` print, in the folder where this fails? A folder named `executorch` may be hiding the installed package.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/export/common-pitfalls.md

examples:
  match:
    - text: "FileNotFoundError: [Errno 2] No such file or directory: '/opt/executorch/exir/_serialize/scalar_type.fbs'"
      basis: certain
      facts: {schema: scalar_type.fbs}
    - text: "to_executorch says that `program.fbs` is missing"
    - text: "ImportError: cannot import name 'exir' from 'executorch' (unknown location)"
      basis: likely
    - "The export cannot find the file schema/program.fbs"
    - "ImportError: cannot import name 'executorch_flatbuffer' from partially initialized module 'executorch.exir._serialize.generated'"
    - text: "After `pip install -e .`:\nFileNotFoundError: [Errno 2] No such file or directory: '/src/executorch/exir/_serialize/program.fbs'"
      basis: likely
      says: ["Copy `schema/program.fbs`"]
    - text: "After `pip install -e .`:\nModuleNotFoundError: No module named 'executorch.exir._serialize.generated.executorch_flatbuffer'"
      says: ["repeat the editable install"]
    - text: "Exporting for QNN:\nFileNotFoundError: [Errno 2] No such file or directory: '/src/executorch/exir/_serialize/program.fbs'"
      says: ["Qualcomm examples"]
      never: ["unset"]
    - text: "FileNotFoundError: [Errno 2] No such file or directory: 'C:\\src\\executorch\\exir\\_serialize\\program.fbs'"
      says: ["Run from a folder"]
      never: ["unset"]
  no_match:
    - "FileNotFoundError: [Errno 2] No such file or directory: '/env/site-packages/executorch/exir/_serialize/program.fbs'"
    - "Please add a field to program.fbs"
  ask:
    - "ModuleNotFoundError: No module named 'executorch.exir'"
