id: android-libcxx-mismatch
title: The packaged libc++_shared.so is from another NDK
kind: usage
area: runtime
outranks: [native-library-not-found, android-java-classes-missing]
basis:
  # The project's own AAR and demo apps have been built with mismatched NDKs too. A build with an
  # NDK of the reporter's choice shows where the newer half comes from.
  certain: >-
    (owner.call or owner.build) == "reporter" or needs_r26 or (variant == "duplicate" and not
    owner.call) or (symbol and chosen_ndk and report.setting != "wrapper")

patterns:
  - "cannot locate symbol ['\"`]*(?P<symbol>_Z(?:T[VTIS])?N?K?St6__ndk1\\w*|__cxa_init_primary_exception|__emutls_get_address)(?:['\"`]* referenced by \\S*?(?P<library>[\\w+-]+\\.so))?"
  - match: "(?:files found with|More than one file was found with OS independent) path 'lib/[\\w-]+/libc\\+\\+_shared\\.so"
    facts: {variant: duplicate}

clues:
  newer_ndk: ['(?i)\bndk[-/ ]r?(?P<value>2[7-9])']
  chosen_ndk: ['\bANDROID_NDK\w*=\S*ndk[-/]r?(?:2[7-9]|3\d)']

let:
  needs_r26: newer_ndk and variant != "duplicate" and report.version is before "0.5.0" and report.setting != "wrapper"

cause: |
  {% if variant == "duplicate" %}
  Two of the app's dependencies each bring a `libc++_shared.so`, and an app can have only one.
  {% else %}
  The app's `libc++_shared.so` is from another NDK than the one that built {% if library %}{{ library }}{% else %}ExecuTorch{% endif %}.
  The library was found, but it needs a C++ symbol that the packaged copy lacks. That copy often comes from fbjni.
  {% endif %}

steps:
  - when: needs_r26
    do: Build the library again with NDK r26, in an empty build folder. The fbjni of this release brings a `libc++_shared.so` that is too old for r{{ newer_ndk }}.
  - tried: ['pickFirsts?\b.*libc\+\+_shared']
    do: |
      Package the `libc++_shared.so` of the newest NDK in use, which serves the older libraries too. Copy it from the NDK's `toolchains/llvm/prebuilt/*/sysroot/usr/lib/aarch64-linux-android/` to `src/main/jniLibs/arm64-v8a/`, and let Gradle pick one:

      ```kotlin
      android { packaging { jniLibs { pickFirsts += "**/libc++_shared.so" } } }
      ```
  - when: variant != "duplicate" and report.version is not since "0.5.0" and report.setting != "wrapper" and not needs_r26
    do: If you built the library yourself from ExecuTorch 0.4 or earlier, build it again with NDK r26, in an empty build folder. The published AAR, `org.pytorch:executorch-android`, needs no build, and brings a matching fbjni.
  - when: variant != "duplicate" and report.version is since "1.0.0"
    do: Remove any pin of an fbjni older than 0.7.0, which this ExecuTorch is built against. `./gradlew :app:dependencies` shows the one in use.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/android/CMakeLists.txt#L29-L37

examples:
  match:
    - text: 'dlopen failed: cannot locate symbol "_ZNSt6__ndk122__libcpp_verbose_abortEPKcz" referenced by "/data/app/demo/lib/arm64/libexecutorch.so"...'
      basis: likely
      facts: {library: libexecutorch.so}
      says: [pickFirsts]
    - "2 files found with path 'lib/arm64-v8a/libc++_shared.so' from inputs:"
    - text: |
        ```
        implementation("org.pytorch:executorch-android:1.0.0")
        packaging { jniLibs { pickFirsts += "**/libc++_shared.so" } }
        ```
        dlopen failed: cannot locate symbol "__cxa_init_primary_exception" referenced by "libexecutorch.so"
      basis: likely
      says: [fbjni older than 0.7.0]
      never: [let Gradle pick]
    - text: |
        ```
        implementation("org.pytorch:executorch-android:1.0.0")
        ```
        ```
        2 files found with path 'lib/arm64-v8a/libc++_shared.so' from inputs:
        ```
      basis: certain
    - text: "I built the AAR from release/0.4 with NDK r27.\n```\ndlopen failed: cannot locate symbol \"_ZTVNSt6__ndk114basic_ifstreamIcNS_11char_traitsIcEEEE\" referenced by \"libexecutorch.so\"\n```"
      basis: certain
      says: ["again with NDK r26"]
    - text: "```\nexport ANDROID_NDK=/opt/android-ndk-r28\nbash scripts/build_android_library.sh\n```\n```\ndlopen failed: cannot locate symbol \"__cxa_init_primary_exception\" referenced by \"libexecutorch.so\"\n```"
      basis: certain
  no_match:
    - 'dlopen failed: cannot locate symbol "_ZN10executorch9extension6ModuleC1ERKNSt6__ndk112basic_stringIcEE" referenced by "libapp.so"'
