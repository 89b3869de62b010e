id: tvm-submodule-not-imported
title: A TVM submodule is used without being imported
kind: usage
area: export
outranks: [tvm-legacy-api-removed]

patterns:
  - 'module ''(?P<package>tvm\.relax\.frontend)'' has no attribute ''(?P<name>onnx|torch|tflite|stablehlo)'''
  - 'module ''(?P<package>tvm)'' has no attribute ''(?P<name>relax|topi|testing)'''

cause: |
  `import tvm` does not import this submodule.
  Nothing was removed.

steps:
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
    - "AttributeError: module 'tvm' has no attribute 'testing'"
  no_match:
    - "AttributeError: module 'tvm' has no attribute 'relay'"
