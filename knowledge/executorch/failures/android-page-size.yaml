id: android-page-size
title: The Android library is not aligned for 16 KB pages
kind: limitation
area: runtime
outranks: [native-library-not-found]
basis:
  # From 1.0.0 on, the library may be a vendor's, or a fault in the project's build. What a wrapper
  # ships, only its update mends.
  certain: report.version is before "1.0.0" or report.setting == "wrapper"

patterns:
  - 'program alignment \(\d+\) cannot be smaller than system page size|LOAD segments? (?:are |is )?not aligned at 16|not compatible with 16 KB devices'
  - 'lib(?:executorch\w*|fbjni|c\+\+_shared)\.so: UNALIGNED'
  # A report may only name the kind of device, so the line must speak of support or alignment.
  - match: '(?i)\b16[ -]?k(?:i?b)?[ -](?:(?:memory|ELF) )?(?:page|align|compatib|complian|support)|(?:page[ -]sizes?|align(?:ed|ment)) (?:(?:of|to|at|for|is|on) )?\(?16[ ]?k'
    with: ['(?i)android|google play|play (?:store|console)|\baar\b|\bndk\b|\bapk\b|libexecutorch\w*\.so|fbjni']
    when: line is matching "(?i)support|align|compatib|complian|requir|google play|play (store|console)|\\bmust\\b|\\bneeds?\\b|\\bndk\\b|warning|issue|problem"
    unless: ['(?i)\b(?:already|is|are) 16[ -]?kb?[ -]aligned']

let:
  aar: report.exporter if report.exporter is release and report.exporter is since "1.0.0"

placeholders:
  VERSION: a release from 1.0.0 on, and no older than the one that exported the model

cause: |
  A native library in the app is linked for 4 KB memory pages, and not aligned for 16 KB ones.
  {% if report.version is not since "1.0.0" %}
  That is so for ExecuTorch's AARs before 1.0.0, and for the fbjni 0.5.1 that they use.
  {% endif %}

steps:
  - when: report.setting == "wrapper"
    do: Update {{ report.wrapper }}, which ships these libraries itself. They cannot be aligned from the app.
    last: true
  - when: report.version is since "1.0.0"
    do: |
      Find which library it is, since ExecuTorch's AAR is built for 16 KB pages from 1.0.0 on. An fbjni older than 0.7.0, an old copy in `jniLibs` or a vendor's library are the usual ones. For each `.so` in the APK, this must show `align 2**14`:

      ```sh
      llvm-objdump -p libfbjni.so | grep LOAD
      ```
  - when: report.version is not since "1.0.0"
    do: |
      Move to ExecuTorch 1.0.0 or later, and remove any pin of an older fbjni, which also brings `libc++_shared.so`:

      ```kotlin
      implementation("org.pytorch:executorch-android:{{ aar or "<VERSION>" }}")
      implementation("com.facebook.fbjni:fbjni:0.7.0")
      ```
  - do: For a library that you build yourself, use NDK r28 or later, or r27 with `-DANDROID_SUPPORT_FLEXIBLE_PAGE_SIZES=ON`.
    folded: true

sources:
  - https://github.com/pytorch/executorch/blob/v1.0.1/scripts/build_android_library.sh#L39
  - https://github.com/pytorch/executorch/blob/v1.0.1/extension/android/CMakeLists.txt

examples:
  match:
    - text: 'dlopen failed: "libexecutorch.so" program alignment (4096) cannot be smaller than system page size (16384)'
      says: [1.0.0 or later, FLEXIBLE_PAGE_SIZES]
    - "The Play Console rejects our app: it must support 16 KB memory page sizes."
    - text: "With executorch-android:1.1.0, one library is still not aligned to 16KB."
      says: [Find which library]
    - "lib/x86_64/libfbjni.so: UNALIGNED (2**12)"
    - text: |
        With executorch-android:0.7.0:
        lib/arm64-v8a/libexecutorch.so: UNALIGNED (2**12)
      basis: certain
      says: ["1.0.0 or later"]
    - text: "Our APK with react-native-executorch is not compatible with 16 KB devices."
      basis: certain
      says: [ships these libraries itself]
    - text: "With org.pytorch:executorch-android:1.0.0, our APK is not compatible with 16 KB devices."
      basis: likely
  no_match:
    - "Device: Android emulator, 16 KB page size image. The output is all zeros."
    - "The buffer must be 16KB aligned for the DMA engine of this microcontroller."
