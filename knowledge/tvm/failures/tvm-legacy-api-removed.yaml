id: tvm-legacy-api-removed
title: The script uses a TVM API that is gone
kind: usage
area: python

patterns:
  - match: 'module ''tvm'' has no attribute ''(?P<name>create_schedule)'''
    when: report.version is not since "0.20.0"
    facts: {change: te}
  - match: '(?:module ''tvm(?:\.te)?'' has no attribute|cannot import name) [`''"]?(?P<name>create_schedule|auto_scheduler|autotvm|graph_executor|graph_runtime)\b'
    when: &not_an_old_install report.version is not before "0.20.dev0" and report.python is not before "3.8"
    facts: {gone_in: "0.20"}
  - match: '(?:module ''tvm'' has no attribute ''|No module named ''?tvm\.(?:contrib\.|driver\.|te\.)?)(?P<name>relay|lower|auto_scheduler|autotvm|graph_executor|graph_runtime|tvmc|hybrid|schedule)\b'
    when: *not_an_old_install
    facts: {gone_in: "0.20"}
  - match: 'cannot import name ''(?P<name>relay|tvmc)'''
    when: *not_an_old_install
    facts: {gone_in: "0.20"}
  - 'module ''tvm'' has no attribute ''(?P<name>placeholder|compute|var|reduce_axis|thread_axis|build_config|module|context|gpu|cl|nd|register_func|tir)'''
  - match: 'No module named ''tvm\.(?P<name>tir|meta_schedule|dlight|micro|_ffi)'''
    when: *not_an_old_install
  - match: 'cannot import name ''(?P<name>tir|meta_schedule|dlight|nd|micro)'' from ''tvm(?:\.script)?'''
    when: *not_an_old_install
  - match: 'No module named ''tvm\.contrib\.util''|cannot import name ''util'' from ''tvm\.contrib'''
    facts: {name: util}
  - match: 'No module named ''?(?P<name>nnvm|topi)\b'
    when: report.version is since "0.7.0"
  - 'module ''tvm\.relay'' has no attribute ''(?P<name>Module|ir_pass)'''
  - match: '(?:Cannot parse target string "(?P<written>[^"\n]+)"\. )?CLI target string form .* is no longer supported'
    facts: {name: Target}
  - '''Schedule'' object has no attribute ''(?P<name>get_block)'''
  - 'module ''tvm\.[\w.]*tirx?[\w.]*'' has no attribute ''(?P<name>block|block_attr)'''

# A half-imported package lacks names too, and so does a folder that only shares TVM's name.
unless: ['partially initialized module ''tvm|from ''tvm'' \(unknown location\)']

derive:
  change: >-
    {"placeholder": "te", "compute": "te", "var": "te", "reduce_axis": "te", "thread_axis": "te",
    "tir": "s_tir", "meta_schedule": "s_tir", "dlight": "s_tir", "gpu": "device", "cl": "device",
    "context": "device", "get_block": "sblock", "block": "sblock", "block_attr": "sblock"}.get(name or "", name)

let:
  in_tvm: owner.frame == "project" or (owner.last_frame == "tool" and change != "Target")
  # The options whose types are known, so that the whole string can be written as a dictionary.
  is_convertible: written is matching "^\\w+( +--?((mcpu|mtriple|mfloat-abi|mabi|march|arch|device|model|mattr|keys|libs)=[\\w.,+-]+|(num-cores|opt-level|vector-width|max_num_threads|max_threads_per_block|thread_warp_size)=\\d+))+$"

basis:
  # TVM's own modules, apps and tutorials can fall behind a rename too. The error about a target
  # already says to pass a dictionary, so only the finished one is news.
  certain: not in_tvm and (change != "Target" or is_convertible)

cause: |
  {% if in_tvm %}One of TVM's own files{% elif owner.frame == "library" %}A package that uses TVM{% else %}The script{% endif %} was written for an older TVM: {% if change == "Target" %}targets are no longer given as option strings{% elif name %}{{ name }} has been removed or moved{% else %}it uses a name that has been removed or moved{% endif %}.
  {% if gone_in %}Release 0.20 dropped Relay, TE schedules, AutoTVM, the auto-scheduler, the graph executor and `tvmc`.{% endif %}

steps:
  - when: in_tvm
    do: Take the file in the traceback's last frame from the same release as the TVM that Python loads (`tvm.__file__`). If it is from that release, TVM has missed it in a rename, and a maintainer must mend it.
    last: true
  - when: owner.frame == "library"
    do: Upgrade the package in the traceback's last frame, or install the TVM that it asks for{% if gone_in %}, which is 0.19 or older{% endif %}.
    last: true
  - when: change == "te"
    do: Write `te.{{ name }}`, after `from tvm import te`. It moved there in 0.7{% if name == "create_schedule" %}, and is gone from 0.20 on{% endif %}.
    last: true
  - when: change == "s_tir"
    do: Change the imports, or stay on 0.23. From 0.24 on, the IR is in `tvm.tirx`, and schedules, `meta_schedule` and `dlight` are in `tvm.s_tir`.
    last: true
  - when: change == "device"
    do: Use `tvm.cuda(0)`, `tvm.opencl(0)` or `tvm.device(name, 0)`.
    last: true
  - when: change == "nd"
    do: From 0.22 on, use `tvm.runtime.tensor(array, device)` for `tvm.nd.array`, and `tvm.runtime.empty` for `tvm.nd.empty`.
    last: true
  - when: change == "register_func"
    do: From 0.22 on, use `tvm.register_global_func`.
    last: true
  - when: change == "_ffi"
    do: Import from `tvm.ffi` on 0.21. From 0.22 on, import from `tvm_ffi`, where `register_func` is `register_global_func`. The last release with `tvm._ffi` is 0.20.
    last: true
  - when: change == "util"
    do: Import `tvm.contrib.utils`, its name since 0.8.
    last: true
  - when: change == "build_config"
    do: Use `with tvm.transform.PassContext(opt_level=3):`.
    last: true
  - when: change in ["Module", "ir_pass"]
    do: Use `tvm.IRModule`, and the passes in `relay.transform` and `relay.analysis`.
    last: true
  - when: change == "module"
    do: Use `tvm.runtime.load_module` and `tvm.runtime.enabled`.
    last: true
  - when: change == "topi"
    do: Write `from tvm import topi`. It moved there in 0.7.
    last: true
  - when: change == "nnvm"
    do: Import the model with `tvm.relax.frontend`, or with Relay up to 0.19. NNVM's Python package was last in 0.6.
    last: true
  - when: change == "micro"
    do: Stay on 0.18, the last release with microTVM.
    last: true
  - when: change == "sblock"
    do: From 0.24 on, write `get_sblock`, `T.sblock` and `T.sblock_attr` for `get_block`, `T.block` and `T.block_attr`. To run the script as it is, stay on 0.23.
    last: true
  - when: change == "Target"
    do: |
      From 0.24 on, pass a dictionary. Its keys keep their hyphens, a number is an integer, and `mattr`, `keys` and `libs` are lists{% if is_convertible %}:

      ```python
      target = tvm.target.Target({
          "kind": "{{ written.split()[0] }}",
      {% for option in written.split()[1:] %}
      {% set key, _, value = option.lstrip("-").partition("=") %}
          "{{ key }}": {% if key in ["mattr", "keys", "libs"] %}[{% for item in value.split(",") %}"{{ item }}"{% if not loop.last %}, {% endif %}{% endfor %}]{% elif key is matching "-(cores|level|width)|_" %}{{ value }}{% else %}"{{ value }}"{% endif %},
      {% endfor %}
      })
      ```
      {% else %}, as in `{"kind": "llvm", "mattr": ["+neon"], "num-cores": 4}`.
      {% endif %}

      The last release that takes the string is 0.23.
    last: true
  - when: change in ["create_schedule", "lower", "schedule", "hybrid"]
    do: |
      Schedule a TensorIR function instead. For tuning, `meta_schedule` takes the place of `auto_scheduler` and AutoTVM.

      ```python
      from tvm import te, {% if report.version is since "0.24.0" %}s_tir{% else %}tir{% if not report.version %}  # s_tir from 0.24 on{% endif %}{% endif +%}

      func = te.create_prim_func([A, B, C])  # your input and output tensors
      schedule = {% if report.version is since "0.24.0" %}s_tir{% else %}tir{% endif %}.Schedule(func)
      library = tvm.compile(schedule.mod, target="llvm")
      ```
  - when: change in ["auto_scheduler", "autotvm"]
    do: Tune with `meta_schedule` (`tvm.meta_schedule`, or `tvm.s_tir.meta_schedule` from 0.24 on).
  - do: To run the script as it is, stay on 0.19. Run `git checkout v0.19.0`, update the submodules and rebuild.
  - when: change not in ["create_schedule", "lower", "schedule", "hybrid", "auto_scheduler", "autotvm"]
    do: |
      Move to Relax, which replaces Relay. For an ONNX model:

      ```python
      from tvm import relax
      from tvm.relax.frontend.onnx import from_onnx

      executable = tvm.compile(from_onnx(onnx_model), target="llvm")
      vm = relax.VirtualMachine(executable, tvm.cpu())
      ```

more: |
  {% if gone_in %}
  If `tvm.__version__` is below 0.20, nothing was removed: import the submodule by name, as in `from tvm import relay`.

  {% endif %}
  Tutorials and downstream projects follow one release of TVM: use the docs of the version that `tvm.__version__` prints.

sources:
  - https://github.com/apache/tvm/blob/v0.19.0/python/tvm/__init__.py
  - https://github.com/apache/tvm/tree/v0.20.0/python/tvm
  - https://github.com/apache/tvm/blob/v0.26.0/python/tvm/__init__.py

examples:
  match:
    - text: "AttributeError: module 'tvm.te' has no attribute 'create_schedule'"
      says: [create_prim_func]
    - text: "ModuleNotFoundError: No module named 'tvm.relay'"
      says: [Relax, "0.19"]
      basis: certain
    - "ImportError: cannot import name 'relay' from 'tvm' (/opt/tvm/python/tvm/__init__.py)"
    - "ImportError: cannot import name 'graph_executor' from 'tvm.contrib'"
    - text: "AttributeError: module 'tvm' has no attribute 'nd'"
      says: [tvm.runtime.tensor]
    - text: "AttributeError: module 'tvm' has no attribute 'placeholder'"
      says: [te.placeholder]
    - text: "ModuleNotFoundError: No module named 'tvm.meta_schedule'"
      says: [s_tir]
    - "cannot import name 'relay'"
    - text: "AttributeError: module 'tvm.relay' has no attribute 'ir_pass'"
      says: [relay.transform]
    - text: "AttributeError: module 'tvm' has no attribute 'create_schedule'"
      says: [te.create_schedule]
    - "ImportError: cannot import name 'dlight' from 'tvm'"
    - "ModuleNotFoundError: No module named 'tvm.contrib.util'"
    - "TVM 0.8.0\nModuleNotFoundError: No module named 'topi'"
    - 'ValueError: Cannot parse target string "llvm -mcpu=skylake". CLI target string form (e.g. "llvm -mcpu=xxx") is no longer supported.'
    - {text: "AttributeError: module 'tvm' has no attribute 'gpu'", says: [tvm.cuda(0)]}
    - {text: "AttributeError: module 'tvm' has no attribute 'register_func'", says: [register_global_func]}
    - {text: "ModuleNotFoundError: No module named 'tvm._ffi'", says: ["`tvm.ffi` on 0.21", tvm_ffi]}
    - {text: "AttributeError: module 'tvm' has no attribute 'build_config'", says: [PassContext]}
    - {text: "AttributeError: module 'tvm' has no attribute 'module'", says: [load_module]}
    - {text: "TVM 0.8.0\nModuleNotFoundError: No module named 'nnvm'", says: [last in 0.6]}
    - {text: "ModuleNotFoundError: No module named 'tvm.micro'", says: ["0.18"]}
    - {text: "ImportError: cannot import name 'autotvm' from 'tvm'", says: [meta_schedule]}
    - text: "  File \"/opt/tvm/python/tvm/contrib/msc/core/utils.py\", line 9, in load\nAttributeError: module 'tvm' has no attribute 'nd'"
      says: [TVM's own files]
      never: [tvm.runtime.tensor]
      basis: likely
    - text: "  File \"/env/lib/python3.11/site-packages/hummingbird/ml/_topology.py\", line 9, in <module>\nModuleNotFoundError: No module named 'tvm.relay'"
      says: [0.19 or older]
      never: [from_onnx]
    - text: 'ValueError: Cannot parse target string "llvm -mtriple=riscv64-linux-gnu -mattr=+m,+v -num-cores=2". CLI target string form (e.g. "llvm -mcpu=xxx") is no longer supported.'
      basis: certain
      says: ['"mattr": ["+m", "+v"],', '"num-cores": 2,']
    - text: 'ValueError: Cannot parse target string "llvm -fast-math". CLI target string form (e.g. "llvm -mcpu=xxx") is no longer supported.'
      basis: likely
    - {text: "AttributeError: 'Schedule' object has no attribute 'get_block'", says: [get_sblock], never: [Relay]}
    - {text: "AttributeError: module 'tvm.script.tir' has no attribute 'block'", says: [T.sblock]}
  no_match:
    - "ModuleNotFoundError: No module named 'tvm'"
    - "TVM 0.12.0\nAttributeError: module 'tvm' has no attribute 'relay'"
    - "AttributeError: module 'tvm.contrib' has no attribute 'graph_executor'"
    - "ModuleNotFoundError: No module named 'tvm.relax'"
    - "ModuleNotFoundError: No module named 'tvm._ffi._cy3.core'"
    - "ImportError: cannot import name 'relay' from 'tvm' (unknown location)"
