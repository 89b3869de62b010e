id: tvm-stale-library
title: TVM's native library does not match its Python code
kind: usage
area: install

patterns:
  # A compiled model that lacks TVMBackend functions was only loaded without the runtime.
  - match: 'undefined symbol: (?P<name>TVM[A-Z]\w+)'
    when: line is matching "AttributeError|tvm\\w*\\.so:|core\\S*\\.so:"
  - 'dlsym\(\w+, (?P<name>TVM[A-Z]\w+)\): symbol not found'
  - 'AttributeError: function ''(?P<name>TVM[A-Z]\w+)'' not found'
  # These modules are filled from the library's registry when TVM is imported.
  - match: 'module ''(?:tvm|topi|nnvm)[\w.]*\.(?:_ffi_\w*api|_make|_api_internal|_transform|_analysis|_backend|_expr|_ir_pass|ir_pass|make|cpp(?:\.\w+)?)'' has no attribute ''(?P<name>\w+)'''
    when: line is not matching "tvm\\.(rpc|micro|contrib)\\.|'llvm_"
  - match: '''module'' object has no attribute ''(?P<name>\w+)'''
    with: ['\b(?:_api_internal|_make|ir_pass)\.(?P<called>\w+)\(']
    when: name == called
  - 'Cannot find type (?P<name>[\w.]+)\. Did you forget to register the node'
  - 'Cannot find object type index for [`'']?(?P<name>[\w.]*\w)'
  - match: 'Operator (?P<name>[\w.]+) is not registered'
    with: ['tvm[/\\](?:\w+[/\\])*__init__\.py", line \d+, in <module>']
  - match: 'but a loader of that name is not registered'
    with: ['inary was created using \{?(?P<name>Graph(?:Runtime|Executor)Factory|(?:relax\.)?(?:VM)?Executable|const_loader|metadata\w*)\b']
    facts: {deployed: "yes"}
  # Every full build has these; `ext`, `contrib` and the other namespaces depend on build options.
  - match: 'Cannot find global function:? [`"'']?(?P<name>(?:ir|node|tirx?|te|arith|topi|script|relay|relax)\.[\w.]*\w)'
    when: name is not matching "\\.(?:ext|contrib|backend)\\."
  - '(?:libtvm_topi|libnnvm_compiler|libmlc_llm\w*|core\.\S*)\.so: undefined symbol: (?P<name>_ZN?K?(?:T[VI]N)?3tvm\w+)'
  # Any caller's mistake reads like these, so the report must say that the source has just changed.
  - match: '(?i:expects?) \d+ arguments,? but (?:get|got|\d+ were provided)|Cannot find global function'
    with: ['(?i)\bgit pull\b|\b(?:after|only|just) pull(?:ed|ing)\b']
    unless: ['contrib\.|\.ext\.']
  - match: 'Cannot find global function:? [`"'']?(?P<name>[\w.]*\w)'
    weak: true

clues:
  on_import: ['tvm[/\\](?:\w+[/\\])*__init__\.py", line \d+, in <module>']
  pulled: ['\bgit (?:pull|checkout|switch)\b']
  rebuilt: ['(?i)clean (?:re)?build|\brebuilt\b|\brecompiled\b|rm -rf build']

basis:
  # A function that TVM forgot to register reads the same, but does not stop `import tvm`.
  certain: >-
    not (deployed or rebuilt or report.install == "pip") and (on_import or pulled or name is matching
    "^TVM[A-Z]")

cause: |
  {% if deployed %}
  The TVM runtime that loads the model is from another version than the compiler, or was built without this executor.
  {% else %}
  The native TVM library does not match the Python code, most often because it was not rebuilt after a pull.
  {% endif %}
  {% if name %}It lacks {{ name | truncate(70) }}.{% endif %}

steps:
  - when: deployed
    do: Build the runtime from the commit that compiled the model, and replace the copy in the app or on the device.
    last: true
  - when: report.install == "pip"
    do: Install the wheel again in a new environment, with no checkout of TVM on `PYTHONPATH` or `TVM_LIBRARY_PATH`.
    last: true
  - tried: ['(?i)clean (?:re)?build|rm -rf build|\bI(?: have|''ve)? (?:already )?(?:rebuilt|recompiled)']
    do: |
      Rebuild it from the commit that you have checked out:

      ```sh
      git submodule update --init --recursive
      cmake -S . -B build && cmake --build build --parallel 4
      ```
  - do: Look for an older copy that is loaded first, in `TVM_LIBRARY_PATH`, `LD_LIBRARY_PATH` and `pip list`.

more: |
  Reinstall the Python package too if it was copied into `site-packages`, and in recent releases `3rdparty/tvm-ffi` with it. A runtime-only build gives the same errors as soon as a compiler function is called: that needs the full library.

ask: |
  Is the build option that provides {% if name %}{{ name }}{% else %}this function{% endif %} switched on in `build/config.cmake`? If it is, the library is probably older than the Python code, and needs a rebuild.

sources:
  - https://github.com/apache/tvm/blob/v0.19.0/src/runtime/object.cc
  - https://github.com/apache/tvm/blob/v0.26.0/docs/install/from_source.rst

examples:
  match:
    - text: "AttributeError: /opt/tvm/build/libtvm.so: undefined symbol: TVMGetLastPythonError"
      facts: {name: TVMGetLastPythonError}
      basis: certain
    - "AttributeError: module 'tvm.relay.op._make' has no attribute 'sparse_reshape'"
    - "AttributeError: module 'tvm.ir._ffi_api' has no attribute 'AsRepr'"
    - "Check failed: it != type_key2index_.end(): Cannot find type tir.Block. Did you forget to register the node by TVM_REGISTER_NODE_TYPE ?"
    - "    return _api_internal._const(value, dtype)\nAttributeError: 'module' object has no attribute '_const'"
    - "ValueError: Cannot find object type index for script.PrinterConfig"
    - text: "TVMError: Binary was created using {relax.VMExecutable} but a loader of that name is not registered."
      says: [commit that compiled]
    - "ValueError: Cannot find global function relax.transform.FoldBatchNorm"
    - "OSError: /opt/tvm/build/libtvm_topi.so: undefined symbol: _ZN3tvm2ir4Call4makeEv"
    - "Since a git pull: TVMError: Function tir.Buffer expects 9 arguments, but 10 were provided."
    - "AttributeError: dlsym(0x7f9a1c, TVMObjectFree): symbol not found"
    - "AttributeError: function 'TVMObjectGetTypeIndex' not found"
    - |
      File "/opt/tvm/python/tvm/relay/__init__.py", line 27, in <module>
      TVMError: Operator nn.fast_softmax is not registered
    - text: "After a git pull and a clean build:\nTVMError: Function tir.Buffer expects 9 arguments, but 10 were provided."
      says: [older copy]
      never: [cmake --build]
      basis: likely
    - text: "$ pip install apache-tvm\nValueError: Cannot find object type index for script.PrinterConfig"
      never: [cmake --build]
  ask:
    - text: "ValueError: Cannot find global function tvm.contrib.cblas.matmul"
      says: [build option]
  no_match:
    - "AttributeError: module 'tvm.rpc._ffi_api' has no attribute 'Connect'"
    - "deploy.so: undefined symbol: TVMBackendParallelLaunch"
    - "OSError: /opt/tvm/build/libtvm.so: undefined symbol: _ZN4llvm4TypeE"
    - "ValueError: Cannot find global function tvm.contrib.cblas.matmul"
    - "ValueError: Cannot find global function relay.ext.tensorrt"
    - "TVMError: Function tir.Buffer expects 9 arguments, but 10 were provided."
