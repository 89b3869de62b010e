id: etdump-not-recorded
title: The runtime recorded no profile
kind: usage
area: runtime
drilled: true
basis:
  # With the tracer on, the project's own build or runner may have failed to attach it.
  certain: >-
    is_old_package or (owner.call == "reporter" and not (with_tracer or (report.setting == "python"
    and asks_for_it)))

patterns:
  - 'No etdump data found, try rebuilding|No ETDump data available|ETDump not available: no event tracer attached|RuntimeError: No etdump found'

clues:
  with_tracer: ['EXECUTORCH_(?:ENABLE_EVENT_TRACER|ANDROID_PROFILING)\W{1,3}ON|--etdump\b']
  asks_for_it: ['enable_etdump=True']

let:
  is_old_package: report.setting == "python" and report.version is before "1.5.0" and report.version is release and report.install not in ["source", "editable"]

placeholders:
  MODEL: the path of your `.pte`

cause: |
  The runtime recorded no ETDump profile.
  It does so only when it is built with the event tracer, and a tracer is attached before the method loads.

steps:
  - when: report.setting == "android-app"
    do: |
      Build the AAR with profiling on, and run the model before you ask for the dump:

      ```sh
      EXECUTORCH_ANDROID_PROFILING=ON bash scripts/build_android_library.sh
      ```
    last: true
  - when: is_old_package
    do: The pip package of this release was built without the tracer, and that of 1.5.1 has it. Upgrade, and pass `enable_etdump=True` when you load the model.
  - when: report.setting == "python" and not is_old_package
    tried: ['enable_etdump=True']
    do: |
      Load the model with a tracer, and run it before you write the dump:

      ```python
      module = _load_for_executorch("<MODEL>", enable_etdump=True)
      ```
  - when: report.setting == "python"
    do: Install from source with the tracer, by `CMAKE_ARGS="-DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON" ./install_executorch.sh`.
    last: true
  - tried: ['EXECUTORCH_ENABLE_EVENT_TRACER=ON']
    do: Configure in an empty folder with `-DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON`.
  - when: report.setting != "runner" and owner.call != "project"
    do: Pass an `ETDumpGen` to `Module` or `load_method`, and run the model before `get_etdump_data()`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/etdump.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/pybindings/pybindings.cpp

examples:
  match:
    - text: "E executorch:executor_runner.cpp:120] No ETDump data available!"
      says: [EXECUTORCH_ENABLE_EVENT_TRACER=ON]
    - text: |
        module = _load_for_executorch("net.pte")
        RuntimeError: No etdump found
      says: [enable_etdump=True]
    - text: "In my Android app: ETDump not available: no event tracer attached"
      basis: likely
      says: [EXECUTORCH_ANDROID_PROFILING=ON]
    - text: |
        executorch==1.0.0
        ```
        module = _load_for_executorch("net.pte", enable_etdump=True)
        RuntimeError: No etdump found
        ```
      basis: certain
      says: [built without the tracer]
    - text: |
        ```
        module = _load_for_executorch("net.pte", enable_etdump=True)
        RuntimeError: No etdump found
        ```
      basis: likely
      says: [Install from source]
      never: [Load the model with a tracer]
    - text: |
        My C++ app is built with -DEXECUTORCH_ENABLE_EVENT_TRACER=ON.
        ```
        No ETDump data available!
        ```
      basis: likely
      says: [ETDumpGen]
      never: [Configure]
  no_match:
    - "ETDump written to file 'model.etdump'."
