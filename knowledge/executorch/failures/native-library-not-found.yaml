id: native-library-not-found
title: The app cannot find ExecuTorch's native library
kind: usage
area: runtime
outranks: [android-java-classes-missing]

patterns:
  - "library ['\"`]*(?P<library>lib(?:executorch\\w*|extension_\\w+|qnn_executorch_backend|neuron_backend|fbjni|c\\+\\+_shared)\\.so)['\"`]* not found(?:: needed by \\S*?(?P<needed_by>[\\w.+-]+\\.so))?"
  - "(?:[Cc]ould(?:n't| not)|[Cc]an(?:'t|not)) (?:find|load) (?:DSO to load: )?['\"`]*(?P<library>lib(?:executorch\\w*|fbjni)\\.so)"
  - "\\b(?P<library>libexecutorch\\w*\\.so)['\"`]* (?:is |was )?not found"
  - match: '(?P<library>libexecutorch\w*\.so)" (?:is (?:32|64)-bit instead of|is for EM_\w+ \(\d+\) instead of|has unexpected e_machine)'
    facts: {variant: abi}
  - match: 'no (?:executorch\w*|fbjni) in java\.library\.path'
    facts: {variant: desktop}
  - match: 'error while loading shared libraries: (?P<library>lib(?:executorch|extension_|qnn_executorch_backend|neuron_backend)\w*\.so)'
    facts: {variant: executable}

details:
  - '(?:base\.apk!/lib/|nativeLibraryDirectories=\[\S*/lib/)(?P<abi>armeabi-v7a|arm|x86)(?:[^\w-]|$)'
  - '(?P<executable>CANNOT LINK EXECUTABLE)'

# The Python bindings' libraries are a matter of the installation.
unless: ['(?:ImportError|OSError): .*\.so']

cause: |
  The app cannot find {% if library %}{{ library }}{% else %}ExecuTorch's native library{% endif %}{% if variant == "abi" %} for this device's processor{% endif %}.
  {% if abi %}
  It runs as a 32-bit process ({{ abi }}), and the published AAR has only `arm64-v8a` and `x86_64`.
  {% elif library == "libexecutorch_jni.so" %}
  The AAR ships that library under another name, `libexecutorch.so`{% if needed_by %}, but {{ needed_by }} asks for the name that it was built with{% endif %}.
  {% endif %}

fix: |
  {% if variant == "executable" or executable %}
  copy the shared libraries of the build along with the program, and point the loader at their folder:

  ```sh
  export LD_LIBRARY_PATH=/folder/with/the/libraries:$LD_LIBRARY_PATH
  ```
  {% elif variant == "desktop" %}
  run this on a device or an emulator, as an instrumented test: the AAR's library is for Android, and a desktop JVM cannot load it.
  {% elif abi %}
  run on a 64-bit device, and check that neither `abiFilters` nor a 32-bit-only dependency makes the app 32-bit. For a device that is 32-bit only, try building the library yourself, with CMake and `-DANDROID_ABI={% if abi == "x86" %}x86{% else %}armeabi-v7a{% endif %}`. The project builds only the 64-bit ones.
  {% elif library == "libexecutorch_jni.so" %}
  {% if needed_by %}
  package the library as `jniLibs/<abi>/libexecutorch_jni.so` too. Or rename it inside as well, with `patchelf --set-soname libexecutorch.so`, before you link your own code against it; then only one copy is loaded.
  {% else %}
  load it as `executorch`, or leave the loading to the `Module` class. If native code of yours links against it, package it as `jniLibs/<abi>/libexecutorch_jni.so` too.
  {% endif %}
  {% elif library is matching "_backend" %}
  package {{ library }}, from the same build as `libexecutorch.so`, in `src/main/jniLibs/arm64-v8a/`. That backend is a shared library of its own.
  {% elif library in ["libfbjni.so", "libc++_shared.so"] %}
  add fbjni, which brings that library. An AAR that is used as a file does not pull in its dependencies:

  ```kotlin
  implementation("com.facebook.fbjni:fbjni:{% if report.version is before "0.7.1" %}0.5.1{% else %}0.7.0{% endif %}")
  implementation("com.facebook.soloader:nativeloader:0.10.5")
  ```
  {% else %}
  make sure that the APK has the library for the device's ABI. An emulator on an Intel or AMD computer needs `x86_64`. Compare:

  ```sh
  adb shell getprop ro.product.cpu.abilist
  unzip -l app-debug.apk | grep libexecutorch
  ```

  The published AAR, `org.pytorch:executorch-android`, has `arm64-v8a` and `x86_64`. A library that you built goes in `src/main/jniLibs/<abi>/`, named {{ library or "libexecutorch.so" }}.
  {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-android.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/scripts/build_android_library.sh

examples:
  match:
    - text: 'java.lang.UnsatisfiedLinkError: dlopen failed: library "libexecutorch.so" not found'
      facts: {library: libexecutorch.so}
      says: [abilist]
    - text: |
        UnsatisfiedLinkError: PathClassLoader[nativeLibraryDirectories=[/data/app/demo/base.apk!/lib/armeabi-v7a, /system/lib]]] couldn't find "libexecutorch.so"
      says: [32-bit, ANDROID_ABI=armeabi-v7a]
    - text: 'dlopen failed: library "libexecutorch_jni.so" not found: needed by /data/app/demo/lib/arm64/libbridge.so in namespace clns-4'
      facts: {needed_by: libbridge.so}
    - text: 'dlopen failed: library "libfbjni.so" not found'
      says: ["fbjni:0.7.0"]
    - text: "./runner: error while loading shared libraries: libextension_module.so: cannot open shared object file"
      says: [LD_LIBRARY_PATH]
    - "java.lang.UnsatisfiedLinkError: no executorch in java.library.path"
    - text: 'CANNOT LINK EXECUTABLE "./runner": library "libqnn_executorch_backend.so" not found: needed by main executable'
      says: [LD_LIBRARY_PATH]
    - text: 'dlopen failed: library "libneuron_backend.so" not found'
      says: [jniLibs/arm64-v8a]
  no_match:
    - 'dlopen failed: library "libOpenCL.so" not found'
    - "#03 pc 00000000001a2b3c /data/app/demo/base.apk!libexecutorch_jni.so"
