id: cpp-library-not-linked
title: An ExecuTorch library is not linked
kind: usage
area: build
drilled: true

patterns:
  - '(?:undefined reference to|[Uu]ndefined symbol:|Undefined symbols for architecture \w+:) [`''"]*(?:(?:vtable|typeinfo) for )?(?P<symbol>(?:executorch|torch::executor)::[\w:~]*\w)'
  - '"(?:vtable for )?(?P<symbol>(?:executorch|torch::executor)::[\w:~]*\w)[^"\n]*", referenced from'
  - 'unresolved external symbol "[^"\n]*__cdecl (?P<symbol>executorch::[\w:~]*\w)'
  - '(?:undefined reference to|[Uu]ndefined symbol:|Undefined symbols for architecture \w+:) [`''"]*(?P<symbol>_?et_pal_\w+|_?pthreadpool_\w+|_?cpuinfo_\w+|_OBJC_CLASS_\$_ExecuTorch\w+)'
  - 'undefined reference to [`''"]_ZNK?(?:10executorch|5torch8executor)'
  - '(?:cannot find -l|unable to find library -l|library not found for -l|ld: library '')(?P<absent>executorch\w*|extension_\w+|(?:portable|optimized|quantized|cadence)_\w+|xnnpack_backend|custom_ops|etdump|bundled_program)\b'

derive:
  symbols: (every.symbol or []) | join(" ") or none
  extensions: >-
    ["tensor" if symbols is matching "::(?:make_tensor|from_blob|clone_tensor_ptr|resize_tensor_ptr|TensorPtr)",
    "module" if symbols is matching "::Module\\b",
    "data_loader" if symbols is matching "(?:File|Mmap)DataLoader",
    "flat_tensor" if symbols is matching "FlatTensor",
    "runner_util" if symbols is matching "prepare_input_tensors",
    "llm_runner" if symbols is matching "extension::llm::"] | select | join(" ") or none
  extension: extensions.split()[0] if extensions else none
  target: >-
    "extension_" ~ extension if extension
    else "pthreadpool" if symbol is matching "^_?pthreadpool_"
    else "cpuinfo" if symbol is matching "^_?cpuinfo_"
    else "extension_threadpool" if symbol is matching "threadpool"
    else "etdump" if symbol is matching "ETDump"
    else "executorch" if symbol is matching "^executorch::runtime::|et_pal_"
    else none

clues:
  skipped_for: ['(?:required architecture |building for [\w -]+-)''?(?P<value>x86_64|arm64)']
  app: ['target_link_libraries\([ ]*(?P<value>[\w-]+)']
  from_wheel: ['\bexecutorch::(?:runtime|kernels_\w+)[\s)]']
  own_target:
    - '(?:\*\*\* \[|FAILED: |Linking CXX \w+ (?:library )?)(?:\S*/)?(?P<value>(?:\w*executor_runner|llama_main|llava_main|cadence_\w+|_portable_lib|libexecutorch\w*|libextension_\w+|\w+_test))\b'
    - '\bexamples/\S*(?:build|run|test)\w*\.sh\b'
  linked: ['target_link_libraries\((?P<value>[^)]*)\)']
  # The reference is in one of ExecuTorch's own archives.
  from_archive: ['\blib(?:executorch|extension_|kernels_|backend_|portable_|optimized_|quantized_|custom_ops|\w+_backend)\w*\.a(?:\(|\[\d)']
  options: ['(?P<value>-DEXECUTORCH_BUILD_EXTENSION_(?:\S+[\s\\]+-[DB])*\S+)']

let:
  # CMake refuses to build the module without the extensions that it uses.
  module_needs: >-
    [] if "module" not in (extensions or "").split() else ["data_loader"] if report.version is before "0.7.0"
    else ["data_loader", "flat_tensor"] if report.version is before "1.0.0"
    else ["data_loader", "flat_tensor", "named_data_map"]
  wheel_library: '"etdump" if target == "etdump" else "threadpool" if target in ["pthreadpool", "cpuinfo", "extension_threadpool"] else "runtime"'
  needed: >-
    ["executorch::" ~ wheel_library] if from_wheel
    else ("extension_" ~ extensions.replace(" ", " extension_")).split() if extensions else [target] if target else []
  unlinked: needed | reject("in", (linked or "").split()) | list
  has_option: absent is matching "^extension_(module|tensor|data_loader|flat_tensor|runner_util)$"
  # No release has these names, but the docs once gave them.
  right_name: absent.replace("executorch_", "extension_") if absent is matching "^executorch_(module|module_static|tensor|data_loader)$" else none
  option_is_on: 'has_option and (absent | upper ~ "=ON") in (options or "")'

placeholders:
  TARGET: the name of your CMake target

project_fault: not app and ((own_target and not (has_option or skipped_for)) or absent is matching "^cadence")

basis:
  # The project's own targets and archives have lacked a dependency too.
  certain: >-
    skipped_for == "x86_64" or (owner.build == "reporter" and (right_name or (has_option and not option_is_on) or
    (target and unlinked and not (from_archive or skipped_for))))

cause: |
  {% if skipped_for %}
  The linker skipped ExecuTorch's libraries, because they were built for another processor or platform.
  It is linking for {{ skipped_for }}.
  {% elif right_name %}
  The link line names a library that ExecuTorch does not have.
  No target is called {{ absent }}, so CMake handed that name to the linker as it is.
  {% elif absent %}
  The linker was asked for an ExecuTorch library that was not built, or is not on its path.
  The library is {{ absent }}.
  {% elif target and not unlinked %}
  The linker finds no definition of an ExecuTorch symbol, although its library is listed.
  The symbol is {{ symbol }}.
  {% else %}
  The code calls into an ExecuTorch library that is not linked.
  {% if symbol %}{{ symbol }} is undefined{% if target and extensions == extension %}; it lives in {{ target }}{% endif %}.{% endif %}
  {% endif %}

steps:
  - when: skipped_for == "x86_64"
    do: The published Apple frameworks are `arm64` only, for the simulator too. On Apple silicon, add `x86_64` to Excluded Architectures and choose a simulator that is not marked Rosetta. On an Intel Mac, run on a device.
    last: true
  - when: skipped_for
    do: Link the libraries that were built for this destination. A device and the simulator need different ones.
    last: true
  - when: right_name
    do: Link {{ right_name }} instead. The other extensions' targets start with `extension_` too.
    last: true
  - when: option_is_on
    do: Its option is on, so check that the build was installed (`--target install`), and that this one has the same `CMAKE_INSTALL_PREFIX`.
    last: true
  - when: absent
    do: Switch on the `EXECUTORCH_BUILD_` option that builds it{% if has_option %} (`-DEXECUTORCH_BUILD_{{ absent | upper }}=ON`){% endif %}, and build and install ExecuTorch again.{% if owner.build == "reporter" or not (owner.build or own_target) %} In a CMake project of your own, load ExecuTorch with `find_package(executorch CONFIG REQUIRED)` or `add_subdirectory`, so that CMake knows the library as a target.{% endif %}
    last: true
  - when: (report.setting == "ios-app" and not from_archive) or symbol is matching "OBJC"
    do: In Xcode, add the `executorch` product of the Swift package to this target, under Link Binary With Libraries (and `executorch_llm` for the LLM runner). Take headers and frameworks from the same version.
    last: true
  - when: from_wheel and unlinked
    do: |
      Link the pip package's library that has it:

      ```cmake
      target_link_libraries({{ app or "<TARGET>" }} PRIVATE executorch::{{ wheel_library }})
      ```
    last: true
  - when: target and unlinked
    do: |
      {% if extension %}Build ExecuTorch with `{% for name in (extensions.split() + module_needs) | unique %}-DEXECUTORCH_BUILD_EXTENSION_{{ name | upper }}=ON{% if not loop.last %} {% endif %}{% endfor %}`, and link{% elif target == "etdump" %}Build ExecuTorch with `-DEXECUTORCH_BUILD_DEVTOOLS=ON`, and link{% else %}Link{% endif %} {% if extensions != extension %}those libraries{% else %}the library{% endif %}:

      ```cmake
      target_link_libraries({{ app or "<TARGET>" }} PRIVATE{% for name in (extensions or "").split() %} extension_{{ name }}{% else %} {{ target }}{% endfor %})
      ```
  - when: not target
    do: Find the library that defines it, with `nm -C --defined-only -A` on the `.a` files in ExecuTorch's build folder, and link that one.
  - do: Take the headers and the libraries from one commit. If you list `.a` files by hand, put each before those that it uses, with `libexecutorch_core.a` last.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/getting-started.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/tools/cmake/preset/default.cmake

examples:
  match:
    - text: "main.cpp:(.text+0x5c): undefined reference to `executorch::extension::Module::load_method(std::string const&)'"
      basis: likely
      says: ["EXECUTORCH_BUILD_EXTENSION_MODULE=ON", "NAMED_DATA_MAP=ON", "extension_module"]
    - text: "ld.lld: error: undefined symbol: executorch::runtime::runtime_init()"
      facts: {target: executorch}
    - text: '  "torch::executor::util::FileDataLoader::from(char const*, unsigned long)", referenced from:'
      facts: {target: extension_data_loader}
    - text: 'main.obj : error LNK2019: unresolved external symbol "void __cdecl executorch::runtime::runtime_init(void)"'
    - text: "Undefined symbol: _OBJC_CLASS_$_ExecuTorchModule"
      says: ["Xcode"]
    - text: "/usr/bin/ld: cannot find -lextension_tensor: No such file or directory"
      basis: likely
      facts: {absent: extension_tensor}
    - text: "libxnnpack_backend.a(threadpool.cpp.o): undefined reference to `pthreadpool_create'"
      basis: likely
      facts: {target: pthreadpool}
    - "main.o: undefined reference to `_ZN10executorch7runtime12runtime_initEv'"
    - text: "/usr/bin/ld: cannot find -lcadence_kernels\nmake[2]: *** [cadence_runner] Error 1"
      says: [bug in ExecuTorch itself]
    - text: "ld: warning: ignoring file 'libexecutorch_simulator.a': found architecture 'arm64', required architecture 'x86_64'\nUndefined symbol: _OBJC_CLASS_$_ExecuTorchModule"
      says: [Excluded Architectures]
      never: [Link Binary]
    - text: "undefined reference to `executorch::extension::Module::load()'\nundefined reference to `executorch::extension::make_tensor_ptr(int)'"
      says: [extension_tensor extension_module]
    - text: "```cmake\ntarget_link_libraries(app PRIVATE\n  executorch extension_module)\n```\n```\nmain.cpp:(.text+0x5c): undefined reference to `executorch::extension::Module::load()'\n```"
      basis: likely
      says: ["from one commit"]
      never: ["target_link_libraries"]
    - text: "```cmake\ntarget_link_libraries(app PRIVATE executorch::kernels_optimized)\n```\n```\nmain.cpp:(.text+0x5c): undefined reference to `executorch::extension::Module::load()'\n```"
      basis: certain
      says: ["app PRIVATE executorch::runtime"]
    - text: "```\n$ ./examples/arm/run.sh\nld: undefined reference to `executorch::runtime::runtime_init()'\n```"
      says: ["bug in ExecuTorch itself"]
    - text: "ld: warning: ignoring file libexecutorch_ios.a, building for iOS Simulator-arm64 but attempting to link with file built for iOS-arm64\nUndefined symbol: _OBJC_CLASS_$_ExecuTorchModule"
      says: ["this destination"]
    - text: "```\n$ cmake -DEXECUTORCH_BUILD_EXTENSION_MODULE=ON \\\n  -DEXECUTORCH_BUILD_EXTENSION_TENSOR=ON -DCMAKE_BUILD_TYPE=Release -Bcmake-out .\n$ cmake --build app-out\n/usr/bin/ld: cannot find -lextension_tensor\n```"
      basis: likely
      says: ["Its option is on"]
      never: ["Switch on"]
    - text: "```cmake\ntarget_link_libraries(app PRIVATE executorch executorch_tensor)\n```\n```\n/usr/bin/ld: cannot find -lexecutorch_tensor\n```"
      basis: certain
      says: [extension_tensor]
      never: [Switch on]
  no_match:
    - "main.cpp:(.text+0x5c): undefined reference to `cv::imread(std::string const&, int)'"
    - "ld: warning: ignoring duplicate libraries: 'libexecutorch.a'"
