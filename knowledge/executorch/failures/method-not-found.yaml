id: method-not-found
title: The program has no method of that name
kind: usage
area: runtime
drilled: true
statuses: [0x12]
basis:
  # A runner asks for names of its own, some of them optional, and older bindings say this of a
  # `forward` that failed to load.
  certain: >-
    (metadata and owner.export == "reporter") or (method and not is_setting and owner.call ==
    "reporter")

patterns:
  # A runner that probes for an optional method logs this too, and goes on.
  - match: "No method named ['`\"]?(?P<method>[\\w.]+)['`\"]? in program"
    unless: &went_on ['not found, using the default value|PyTorchObserver|Prompt Tokens:|Model executed successfully']
  - match: "No method named '(?P<method>[\\w.]+)'"
    unless: *went_on
  - 'no such method in program: (?P<method>\w+)'
  - 'method (?P<method>\w+?)[ ]*does not exist for this module'
  - match: 'Required metadata method (?P<method>\w+) not found'
    facts: {metadata: required}
  - match: "KeyError: '(?P<method>\\w+)'"
    with: ['executorch[/\\]runtime[/\\]__init__\.py", line \d+, in load_method']
  # Some releases return None for an unknown name.
  - match: "'NoneType' object has no attribute 'execute'"
    with: ['\.load_method\((?:[''"](?P<method>\w+))?']

clues:
  key: ['\bto_edge\w*\([ ]*\{[ ]*["''](?P<value>\w+)']

let:
  is_setting: metadata or method is matching "^get_(max|vocab|bos|eos|n_)"

placeholders:
  VALUE: your model's value
  WRAPPER: an instance of that wrapper

cause: |
  The `.pte` has no method of the name that the app asks for{% if method %}, {{ method }}{% endif %}.
  {% if metadata or method is matching "^get_(max|vocab|bos|eos|n_)" %}
  The LLM runner reads the model's settings from such methods.
  {% elif program and program.name != method %}
  Your program has {{ program.name }}.
  {% endif %}

steps:
  - when: owner.call in ["project", "library"] and owner.export != "reporter" and report.setting in ["runner", "adb-shell", "wrapper"]
    do: This runner calls methods of fixed names, so it takes only a model that was exported for it. Export with the script and the options that its documentation gives, from the same release as the runner.
    last: true
  - when: is_setting
    do: |
      Export with ExecuTorch's LLM exporter, which adds them, or add it to your own export:

      ```python
      edge = to_edge_transform_and_lower(program, constant_methods={"{{ method }}": <VALUE>})
      ```
    last: true
  - when: key and key != method and owner.call != "project"
    do: The methods are named by the keys of the dictionary that you lowered, whatever their Python methods were called. Call one by its key, such as {{ key }}, with `execute` or `load_method`.
    last: true
  - when: method and method != "forward"
    do: |
      Export traces only `forward`, and a single program gets that name. To have {{ method }} too, export a wrapper module whose `forward` calls it, and lower a dictionary with a program for each name:

      ```python
      edge = to_edge_transform_and_lower({"forward": program, "{{ method }}": torch.export.export(<WRAPPER>, example_inputs)})
      ```
  - do: Call one of the names that the file has. `Runtime.get().load_program(path).method_names` lists them in Python.{% if method == "forward" %} A file without `forward` was exported for a runner of its own.{% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/program.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-export.md#multi-method-models

examples:
  match:
    - text: "[program.cpp:56] No method named 'decode' in program"
      facts: {method: decode}
      says: [method_names]
    - "RuntimeError: no such method in program: forward"
    - text: "java.lang.RuntimeException: method embeddoes not exist for this module"
      facts: {method: embed}
    - text: "Required metadata method get_max_seq_len not found in model"
      says: [constant_methods]
    - |
      Traceback (most recent call last):
        File "lib/executorch/runtime/__init__.py", line 214, in load_method
          method = self._methods[name]
      KeyError: 'decode'
    - "No method named 'prefill'"
    - "method = program.load_method('encode')\nAttributeError: 'NoneType' object has no attribute 'execute'"
    - text: |
        ```
        edge = to_edge({"encode": first, "decode": second})
        auto out = module.forward(input);
        ```
        [program.cpp:56] No method named 'forward' in program
      basis: certain
      says: ["such as `encode`"]
    - text: |
        ```
        $ ./llama_main --model_path net.pte
        [program.cpp:56] No method named 'kv_forward' in program
        ```
      basis: likely
      says: [fixed names]
      never: [to_edge]
  no_match:
    - "Method get_bos_id not found, using the default value 1"
    - "KeyError: 'decode'"
    - |
      [method.cpp:70] Backend XnnpackBackend is not registered.
      RuntimeError: no such method in program: forward
    - |
      [program.cpp:56] No method named 'get_n_bos' in program
      [stats.h:104] Prompt Tokens: 7    Generated Tokens: 120
