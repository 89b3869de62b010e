id: aoti-library-load-failed
title: The library inside a CUDA or Metal program cannot be loaded
kind: usage
area: backend
outranks: [program-file-unreadable, native-library-not-found]

# System libraries are the machine's. A function or library of the backend may be the project's omission.
basis:
  certain: symbols or missing is matching "^lib(cu|nv|omp|c\\+\\+)"

patterns:
  - match: 'Library not loaded: \S*?(?P<missing>libomp\.dylib|libc\+\+\.1\.dylib)'
    with: ['metal_backend\.cpp|MetalBackend|so_blob']
  - 'so_blob\S* with error: (?P<missing>lib[\w+.-]+\.so[\d.]*): cannot open shared'
  - 'so_blob\S* with error: .*version .(?P<symbols>(?:GLIBC|GLIBCXX|CXXABI)_[\d.]+). not found'
  - 'so_blob\S*: undefined symbol: (?P<shim>aoti_torch_\w+)'

cause: |
  A CUDA or Metal `.pte` holds a compiled library, and this machine cannot load it.
  {% if missing or symbols or shim %}It needs {{ missing or symbols or shim }}.{% endif %}

steps:
  - when: missing is matching "dylib"
    do: |
      Tell the loader where its dependencies are, in the shell that starts the runner:

      ```sh
      {% if missing is matching "omp" %}
      brew install libomp
      export DYLD_LIBRARY_PATH=/usr/lib:$(brew --prefix libomp)/lib
      {% else %}
      export DYLD_LIBRARY_PATH=/usr/lib
      {% endif %}
      ```
    last: true
  - when: shim
    do: Build the runner from the ExecuTorch version that exported the model. That function comes from the backend's runtime, so the runner must link it and export its symbols.
    last: true
  - when: symbols
    do: Export on a system that is no newer than the one that runs the model{% if symbols is not matching "^GLIBC_" %}, or put the exporting environment's `libstdc++` on `LD_LIBRARY_PATH`{% endif %}.
    last: true
  - do: Install {% if missing is matching "^lib(cu|nv)" %}the CUDA version that the model was exported with{% else %}that library{% endif %} and put its folder on `LD_LIBRARY_PATH`, or export again on this machine.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/voxtral_realtime/README.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/cuda/runtime/platform/platform.cpp

examples:
  match:
    - text: "E executorch:metal_backend.cpp:351] Failed to load shared library: dlopen(/tmp/forward_so_blob812.so, 0x0005): Library not loaded: /opt/llvm-openmp/lib/libomp.dylib"
      basis: certain
      says: [brew install libomp]
    - text: "E executorch:platform.cpp:103] Failed to load /tmp/forward_so_blob77.so with error: libcudart.so.12: cannot open shared object file: No such file or directory"
      basis: certain
      says: [libcudart.so.12]
    - text: "Failed to load /tmp/forward_so_blob77.so with error: /tmp/forward_so_blob77.so: undefined symbol: aoti_torch_cuda_rand"
      basis: likely
    - text: "Failed to load /tmp/forward_so_blob9.so with error: /lib/libstdc++.so.6: version `GLIBCXX_3.4.32' not found"
      says: [GLIBCXX_3.4.32, no newer]
  no_match:
    - "ImportError: dlopen(_portable_lib.so): Library not loaded: @rpath/libomp.dylib"
