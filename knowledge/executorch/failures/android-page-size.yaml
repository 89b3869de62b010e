id: android-page-size
title: The Android library is not aligned for 16 KB pages
kind: limitation
area: runtime
outranks: [native-library-not-found]

patterns:
  - 'program alignment \(\d+\) cannot be smaller than system page size|LOAD segments? (?:are |is )?not aligned at 16|not compatible with 16 KB devices'
  - 'lib(?:executorch\w*|fbjni|c\+\+_shared)\.so: UNALIGNED'
  # A report may only name the kind of device, so the line must speak of support or alignment.
  - match: '(?i)\b16[ -]?k(?:i?b)?[ -](?:(?:memory|ELF) )?(?:page|align|compatib|complian|support)|(?:page[ -]sizes?|align(?:ed|ment)) (?:(?:of|to|at|for|is|on) )?\(?16[ ]?k'
    with: ['(?i)android|google play|play (?:store|console)|\baar\b|\bndk\b|\bapk\b|libexecutorch\w*\.so|fbjni']
    when: line is matching "(?i)support|align|compatib|complian|requir|google play|play (store|console)|\\bmust\\b|\\bneeds?\\b|\\bndk\\b|warning|issue|problem"
    unless: ['(?i)\b(?:already|is|are) 16[ -]?kb?[ -]aligned']

cause: |
  A native library in the app is linked for 4 KB memory pages, and not aligned for 16 KB ones.
  {% if report.version is not since "1.0.0" %}
  That is so for ExecuTorch's AARs before 1.0.0, and for the fbjni 0.5.1 that they use.
  {% endif %}

fix: |
  {% if report.version is since "1.0.0" %}
  find which library it is, since ExecuTorch is built for 16 KB pages from 1.0.0 on. Look for an fbjni older than 0.7.0 in `./gradlew :app:dependencies`, for old copies in `jniLibs`, and at a backend's vendor libraries.
  {% else %}
  move to ExecuTorch 1.0.0 or later, and remove any pin of an older fbjni, which also brings `libc++_shared.so`:

  ```kotlin
  implementation("org.pytorch:executorch-android:{% if report.exporter is since "1.0.0" and report.exporter is matching "^\\d+\\.\\d+\\.\\d+$" %}{{ report.exporter }}{% else %}1.0.0{% endif %}")
  implementation("com.facebook.fbjni:fbjni:0.7.0")
  ```
  {% endif %}

  For a library that you build, use NDK r28 or later, or r27 with `-DANDROID_SUPPORT_FLEXIBLE_PAGE_SIZES=ON`. To check one, `llvm-objdump -p libexecutorch.so | grep LOAD` must show `align 2**14`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.0.1/scripts/build_android_library.sh#L39
  - https://github.com/pytorch/executorch/blob/v1.0.1/extension/android/CMakeLists.txt

examples:
  match:
    - text: 'dlopen failed: "libexecutorch.so" program alignment (4096) cannot be smaller than system page size (16384)'
      says: ["executorch-android:1.0.0", FLEXIBLE_PAGE_SIZES]
    - "The Play Console rejects our app: it must support 16 KB memory page sizes."
    - text: "With executorch-android:1.1.0, one library is still not aligned to 16KB."
      says: [find which library]
    - "lib/x86_64/libfbjni.so: UNALIGNED (2**12)"
  no_match:
    - "Device: Android emulator, 16 KB page size image. The output is all zeros."
    - "The buffer must be 16KB aligned for the DMA engine of this microcontroller."
