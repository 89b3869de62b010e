id: tvm-library-not-found
title: TVM's native library is not found
kind: usage
area: install

patterns:
  - 'Cannot find librar(?:ies:|y) \[?''?(?P<library>(?:lib)?tvm\w*\.(?:so|dylib|dll))'
  - match: 'Cannot find the files\.(?:\\n| )List of candidates'
    unless: &other_files ['find_include_path|lib(?:vta|mxnet|xgboost|dgl)\w*\.(?:so|dll|dylib)']
  - match: 'RuntimeError: Cannot find the files'
    unless: *other_files
  - 'Cannot find (?P<library>libtvm_runtime)\b'
  - '(?P<library>libtvm\w*\.so): cannot open shared object file'
  - 'Library not loaded: \S*(?P<library>libtvm\w*\.dylib)'
  - '(?:library|couldn''t find) "(?P<library>libtvm\w*\.so)"(?: not found)?'
  - '(?:cannot find|library not found for) -l(?P<library>tvm(?:_runtime)?)\b'
  - 'no (?P<library>tvm4j) in java\.library\.path'
  - '(?i)(?:cannot|can''t|could not|couldn''t|unable to) (?:find|locate) (?:the )?[`''"]?(?P<library>libtvm(?:_runtime)?\.(?:so|dylib|dll)|tvm\.dll)'
  - '(?P<library>libtvm(?:_runtime)?\.(?:so|dylib|dll))[`''"]? (?:is |was )?(?:not found|missing(?:[.,]|$)|cannot be found)'

details:
  - '[/\\](?P<library>(?:lib)?(?:tvm|nnvm)\w*\.(?:so|dylib|dll))\b'

clues:
  built: ['(?i)\b(?:build|make|compil\w+)(?: and \w+)?(?: both)? (?:succeed|success|finish|complete|went|pass|work)|(?:built|compiled) (?:\w+ )?successfully|Built target tvm\b']
  native_program: ['error while loading shared libraries|Library not loaded']
  linking: ['(?:cannot find|library not found for) -ltvm']
  installed: ['-packages[/\\]tvm\S*\.py", line|pip3? install (?:-\S+ )*\.']

let:
  windows: report.os == "windows" or library is matching "dll$"

placeholders:
  BUILD_FOLDER: the folder that holds the built libraries, such as TVM's `build/`

basis:
  # TVM's packaging, and its Android app's build, have left the library out.
  certain: not (installed or report.install == "pip" or library is matching "4j")

cause: |
  TVM's native library{% if library %}, {{ library }},{% endif %} has not been built, or is not where it is looked for.

steps:
  - when: library is matching "tvm4j"
    do: Build the JNI library for the device's ABI (`ndk-build` in the app's `jni` folder), and check that the APK holds it under `lib/`.
    last: true
  - when: linking
    do: Pass the linker `-L<BUILD_FOLDER>`.
  - when: native_program
    do: Put `<BUILD_FOLDER>` on the loader's path (`{% if library is matching "dylib" %}DY{% endif %}LD_LIBRARY_PATH`).
  - when: report.install == "pip" and not (linking or native_program)
    do: A wheel brings the library with it. Take any checkout of TVM off `PYTHONPATH`, where it hides the wheel, and install the wheel again.
    last: true
  - when: built and not (linking or native_program)
    tried: ['TVM_LIBRARY_PATH=']
    do: Set `TVM_LIBRARY_PATH` to `<BUILD_FOLDER>`, or copy the libraries to one of the paths that the error lists.
  - when: windows and not built
    do: |
      Build it first, from TVM's source folder, and then point at it:

      ```bat
      cmake -S . -B build
      cmake --build build --config Release
      set TVM_LIBRARY_PATH=%cd%\build\Release
      ```
  - when: not (windows or built)
    do: |
      Build it, from TVM's source folder, and then point at it. If it is built already, the last line is enough:

      ```sh
      mkdir -p build && cp -n cmake/config.cmake build/
      cmake -S . -B build && cmake --build build --parallel 4
      export TVM_LIBRARY_PATH=$PWD/build PYTHONPATH=$PWD/python
      ```

more: |
  On a board that only runs models, build the runtime target alone. From 0.22 on, Python also needs the `tvm-ffi` package: `pip install ./3rdparty/tvm-ffi`.

sources:
  - https://github.com/apache/tvm/blob/v0.19.0/python/tvm/_ffi/libinfo.py
  - https://github.com/apache/tvm/blob/v0.26.0/docs/install/from_source.rst

examples:
  match:
    - text: |
        RuntimeError: Cannot find the files.
        List of candidates:
        /opt/tvm/build/libtvm.dylib
      facts: {library: libtvm.dylib}
      basis: certain
    - text: "RuntimeError: Cannot find libraries: ['libtvm.dll', 'tvm.dll', 'libtvm_runtime.dll']"
      says: [--config Release]
    - "RuntimeError: Cannot find library libtvm_runtime.so; searched directories:"
    - "./deploy: error while loading shared libraries: libtvm_runtime.so: cannot open shared object file: No such file or directory"
    - "/usr/bin/ld: cannot find -ltvm_runtime"
    - "Python can't locate libtvm.dylib"
    - "RuntimeError: Cannot find libtvm_runtime"
    - "dyld: Library not loaded: @rpath/libtvm_runtime.dylib"
    - 'dlopen failed: library "libtvm4j_runtime_packed.so" not found'
    - "java.lang.UnsatisfiedLinkError: no tvm4j in java.library.path"
    - "After the install, libtvm.so is not found"
    - text: "[100%] Built target tvm\nRuntimeError: Cannot find libraries: ['libtvm.so']"
      says: [copy the libraries]
    - text: "[100%] Built target tvm\n$ export TVM_LIBRARY_PATH=~/tvm/build\nRuntimeError: Cannot find libraries: ['libtvm.so']"
      never: [copy the libraries]
    - text: "$ pip install apache-tvm\nRuntimeError: Cannot find libraries: ['libtvm.so']"
      says: [hides the wheel]
      basis: likely
  no_match:
    - "OSError: libcuda.so.1: cannot open shared object file: No such file or directory"
    - |
      RuntimeError: Cannot find the files.
      List of candidates:
      /opt/tvm/build/libvta_fsim.so
