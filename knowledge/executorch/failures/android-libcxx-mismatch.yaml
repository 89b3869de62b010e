id: android-libcxx-mismatch
title: The packaged libc++_shared.so is from another NDK
kind: usage
area: runtime
outranks: [native-library-not-found, android-java-classes-missing]

patterns:
  - "cannot locate symbol ['\"`]*(?P<symbol>_Z(?:T[VTIS])?N?K?St6__ndk1\\w*|__cxa_init_primary_exception|__emutls_get_address)(?:['\"`]* referenced by \\S*?(?P<library>[\\w+-]+\\.so))?"
  - match: "(?:files found with|More than one file was found with OS independent) path 'lib/[\\w-]+/libc\\+\\+_shared\\.so"
    facts: {variant: duplicate}

cause: |
  {% if variant == "duplicate" %}
  Two of the app's dependencies each bring a `libc++_shared.so`, and an app can have only one.
  {% else %}
  The app's `libc++_shared.so` is from another NDK than the one that built {% if library %}{{ library }}{% else %}ExecuTorch{% endif %}.
  The library was found, but it needs a C++ symbol that the packaged copy lacks. That copy often comes from fbjni.
  {% endif %}

fix: |
  {% if variant == "duplicate" %}
  keep the copy from the newest NDK, which serves the older libraries too. Put it in `src/main/jniLibs/<abi>/`, and let Gradle pick it:
  {% else %}
  use the published AAR, `org.pytorch:executorch-android`, with the fbjni version that it asks for. For a library that you built, either build it again in an empty folder with the NDK of the app's other libraries{% if report.version is not since "0.5.0" %} (r26 up to ExecuTorch 0.4){% endif %}, or copy your NDK's `libc++_shared.so` into `src/main/jniLibs/<abi>/` and let Gradle pick it:
  {% endif %}

  ```kotlin
  android { packaging { jniLibs { pickFirsts += "**/libc++_shared.so" } } }
  ```

  The NDK has it under `toolchains/llvm/prebuilt/*/sysroot/usr/lib/aarch64-linux-android/`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/android/CMakeLists.txt#L29-L37

examples:
  match:
    - text: 'dlopen failed: cannot locate symbol "_ZNSt6__ndk122__libcpp_verbose_abortEPKcz" referenced by "/data/app/demo/lib/arm64/libexecutorch.so"...'
      facts: {library: libexecutorch.so}
      says: [pickFirsts]
    - "2 files found with path 'lib/arm64-v8a/libc++_shared.so' from inputs:"
  no_match:
    - 'dlopen failed: cannot locate symbol "_ZN10executorch9extension6ModuleC1ERKNSt6__ndk112basic_stringIcEE" referenced by "libapp.so"'
