id: tvm-submodule-not-imported
title: A TVM submodule is used without being imported
kind: usage
area: export
outranks: [tvm-legacy-api-removed]

patterns:
  - 'module ''(?P<package>tvm\.relax\.frontend)'' has no attribute ''(?P<name>onnx|torch|tflite|stablehlo)'''
  - 'module ''(?P<package>tvm)'' has no attribute ''(?P<name>relax|topi|testing)'''

basis:
  # TVM's own files and other packages forget the import too, and `relax` may be absent altogether.
  certain: name != "relax" and owner.frame == "reporter" and owner.last_frame != "tool"

cause: |
  {% if name == "relax" %}
  The TVM that Python loads has no Relax: it is older than 0.16, or has only the runtime.
  {% else %}
  `import tvm` does not import this submodule.
  Nothing was removed.
  {% endif %}

steps:
  - when: name == "relax"
    do: Install a full build of a current release, and check with `tvm.__file__` that Python loads that one.
    last: true
  - when: name
    do: |
      Import it by name first:

      ```python
      import {{ package }}.{{ name }}
      ```
    last: true
  - do: Import it by its full name first.

sources:
  - https://github.com/apache/tvm/blob/v0.26.0/python/tvm/relax/frontend/__init__.py

examples:
  match:
    - text: "AttributeError: module 'tvm.relax.frontend' has no attribute 'torch'"
      says: [import tvm.relax.frontend.torch]
      basis: likely
    - "AttributeError: module 'tvm' has no attribute 'testing'"
    - text: "AttributeError: module 'tvm' has no attribute 'relax'"
      says: [older than 0.16]
      basis: likely
    - text: |
        ```
        Traceback (most recent call last):
          File "convert.py", line 9, in <module>
            mod = tvm.relax.frontend.torch.from_exported_program(program)
        AttributeError: module 'tvm.relax.frontend' has no attribute 'torch'
        ```
      basis: certain
  no_match:
    - "AttributeError: module 'tvm' has no attribute 'relay'"
