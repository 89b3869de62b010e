id: runtime-not-initialized
title: runtime_init() was not called
kind: usage
area: runtime
basis:
  # The project's runners, bindings and tests make this call themselves, and some have forgotten to.
  certain: >-
    (owner.call or owner.build) == "reporter" and report.setting in ["cpp", "embedded", "unknown"]
    and not initializes

patterns:
  - 'PAL must be initialized(?: before call to (?P<function>\w+))?'

clues:
  initializes: ['runtime_init\(\);']

# Their user has no place to make the call.
project_fault: report.setting == "python" or (report.setting == "runner" and owner.call == "project" and owner.build != "reporter")

cause: |
  The runtime was used before `runtime_init()` was called.
  {% if function %}
  It stopped in {{ function }}, usually on its way to log something.
  {% endif %}

steps:
  - tried: ['runtime_init\(\);']
    do: |
      Call it once, before anything else of ExecuTorch. The next run may then show the message that it was trying to log.

      ```cpp
      #include <executorch/runtime/platform/runtime.h>

      {% if report.version is before "0.4.0" %}torch::executor{% else %}executorch::runtime{% endif %}::runtime_init();
      ```
  - do: Look for a global object that uses ExecuTorch before `main`, or for a shared library with its own copy of the runtime, which needs its own call.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/platform/default/posix.cpp#L52-L62

examples:
  match:
    - text: "ExecuTorch PAL must be initialized before call to et_pal_current_ticks()"
      facts: {function: et_pal_current_ticks}
      basis: likely
      says: [runtime_init()]
    - text: |
        ```
        int main() {
          runtime_init();
        ```
        ExecuTorch PAL must be initialized before call to et_pal_current_ticks()
      basis: likely
      says: [global object]
      never: [Call it once]
    - text: |
        ```
        auto method = program->load_method("forward", &memory);
        ```
        ```
        ExecuTorch PAL must be initialized before call to et_pal_current_ticks()
        ```
      basis: certain
  no_match:
    - "Cannot execute until method has been initialized."
