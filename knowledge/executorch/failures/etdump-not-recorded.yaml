id: etdump-not-recorded
title: The runtime recorded no profile
kind: usage
area: runtime

patterns:
  - 'No etdump data found, try rebuilding|No ETDump data available|ETDump not available: no event tracer attached|RuntimeError: No etdump found'

cause: |
  The runtime recorded no ETDump profile.
  It does so only when it is built with the event tracer, and a tracer is attached before the method loads.

fix: |
  {% if report.api == "java" or (report.platform == "android" and not report.api) %}
  build the AAR with profiling on, and run the model before you ask for the dump:

  ```sh
  EXECUTORCH_ANDROID_PROFILING=ON sh scripts/build_android_library.sh
  ```
  {% elif report.api == "python" %}
  load with `enable_etdump=True`, and run the model before you write the dump. If it is still empty, install from source with the tracer:

  ```sh
  CMAKE_ARGS="-DEXECUTORCH_ENABLE_EVENT_TRACER=ON" ./install_executorch.sh
  ```
  {% else %}
  configure in an empty folder with `-DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON`. In an app of your own, pass an `ETDumpGen` to `Module` or `load_method`, and run the model before `get_etdump_data()`.
  {% endif %}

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
  no_match:
    - "ETDump written to file 'model.etdump'."
