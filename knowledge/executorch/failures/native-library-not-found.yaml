id: native-library-not-found
title: The app cannot find ExecuTorch's native library
kind: usage
area: runtime
outranks: [android-java-classes-missing]
basis:
  # The project's AARs and scripts have left a library out, so the report must show why this one is
  # absent.
  certain: >-
    variant == "desktop" or emulator_32 or abi or (in_the_field and library == "libexecutorch.so")
    or ((variant == "executable" or executable) and not (sets_the_path or owner.export ==
    "project")) or (report.setting != "wrapper" and ((library == "libexecutorch.so" and emulator and
    arm_only and not intel) or (library == "libexecutorch_jni.so" and needed_by) or (library in
    ["libfbjni.so", "libc++_shared.so"] and owner.build == "reporter" and not from_maven)))

patterns:
  - "library ['\"`]*(?P<library>lib(?:executorch\\w*|extension_\\w+|qnn_executorch_backend|neuron_backend|fbjni|c\\+\\+_shared)\\.so)['\"`]* not found(?:: needed by \\S*?(?P<needed_by>[\\w.+-]+\\.so))?"
  - "(?:[Cc]ould(?:n't| not)|[Cc]an(?:'t|not)) (?:find|load) (?:DSO to load: )?['\"`]*(?P<library>lib(?:executorch\\w*|fbjni)\\.so)"
  - "\\b(?P<library>libexecutorch\\w*\\.so)['\"`]* (?:is |was )?not found"
  - match: '(?P<library>libexecutorch\w*\.so)" (?:is (?:32|64)-bit instead of|is for EM_\w+ \(\d+\) instead of|has unexpected e_machine)'
    facts: {variant: abi}
  - match: 'no (?:executorch\w*|fbjni) in java\.library\.path'
    facts: {variant: desktop}
  - match: 'error while loading shared libraries: (?P<library>lib(?:executorch|extension_|qnn_executorch_backend|neuron_backend|\w+_runner)\w*\.so)'
    facts: {variant: executable}

details:
  - '(?:base\.apk!/lib/|nativeLibraryDirectories=\[\S*/lib/)(?P<abi>armeabi-v7a|arm|x86)(?:[^\w-]|$)'
  - '(?P<executable>CANNOT LINK EXECUTABLE)'
  - '(?:SUPPORTED_ABIS|ro\.product\.cpu\.abi(?:list)?)\b[^\n\[:=]*[\[:=][\s\["]*(?P<abi>armeabi-v7a)'

# The Python bindings' libraries are a matter of the installation.
unless: ['(?:ImportError|OSError): .*\.so']

clues:
  emulator_32: ['(?i)\b32-bit (?:\w+ )?emulator|\bx86 (?:\(32-bit\) )?(?:emulator|(?:system )?image)|emulator\b[^.\n]*\bx86(?:[^\w-]|$)']
  in_the_field: ['(?i)crashlytics|play console|\b(?:some|few|\d+%) of (?:our|my|the) (?:users|customers|sessions)|\b(?:users|customers)''? (?:devices|phones)']
  emulator: ['(?i)\bemulator\b']
  arm_only: ['jni(?:Libs)?/arm64-v8a']
  intel: ['jni(?:Libs)?/x86_64']
  from_maven: ['org\.pytorch:executorch-android']
  sets_the_path: ['LD_LIBRARY_PATH=']

placeholders:
  FOLDER: the folder that holds the libraries
  APK: the app's APK

cause: |
  The {% if variant == "executable" or executable %}program{% else %}app{% endif %} cannot find {% if library %}{{ library }}{% else %}ExecuTorch's native library{% endif %}{% if variant == "abi" %} for this device's processor{% endif %}.
  {% if abi %}
  It runs as a 32-bit process ({{ abi }}), and the published AAR has only `arm64-v8a` and `x86_64`.
  {% elif library == "libexecutorch_jni.so" %}
  The AAR ships that library under another name, `libexecutorch.so`{% if needed_by %}, but {{ needed_by }} asks for the name that it was built with{% endif %}.
  {% endif %}

steps:
  - when: variant == "executable" or executable
    do: |
      Copy the build's shared libraries along with the program, and point the loader at them:

      ```sh
      export LD_LIBRARY_PATH=<FOLDER>:$LD_LIBRARY_PATH
      ```
    last: true
  - when: variant == "desktop"
    do: Run this on a device or an emulator, as an instrumented test. The AAR's library is for Android, and a desktop JVM cannot load it.
    last: true
  - when: emulator_32 or (emulator and abi == "x86")
    do: Use an emulator with an `x86_64` system image. The published AAR has `arm64-v8a` and `x86_64`, and nothing for 32-bit `x86`.
    last: true
  - when: abi or (in_the_field and library == "libexecutorch.so")
    do: Some phones run only 32-bit apps{% if not abi %}, and the published AAR has no library for those{% endif %}. Ship for 64-bit ones alone (`abiFilters "arm64-v8a", "x86_64"`), or turn the feature off where `Process.is64Bit()` is false. On a 64-bit phone, look for a 32-bit-only dependency that makes the app 32-bit.
  - when: abi and report.setting != "wrapper"
    do: For a device that is 32-bit only, build the library yourself, with CMake and `-DANDROID_ABI={% if abi == "x86" %}x86{% else %}armeabi-v7a{% endif %}`. The project publishes only the 64-bit ones.
    last: true
  - when: report.setting == "wrapper"
    do: Make a clean native build of the app, and run it on a 64-bit device. {{ report.wrapper }} ships this library itself, and only for some processors.
    last: true
  - when: library == "libexecutorch_jni.so" and needed_by
    do: Package the library as `jniLibs/<abi>/libexecutorch_jni.so` too. Or rename it inside as well, with `patchelf --set-soname libexecutorch.so`, before you link your own code against it, so that only one copy is loaded.
    last: true
  - when: library == "libexecutorch_jni.so"
    do: Load it as `executorch`, or leave the loading to the `Module` class.
    last: true
  - when: library is matching "_backend"
    do: Package {{ library }}, from the same build as `libexecutorch.so`, in `src/main/jniLibs/arm64-v8a/`. That backend is a shared library of its own.
    last: true
  - when: library in ["libfbjni.so", "libc++_shared.so"]
    do: |
      Add fbjni, which brings that library. An AAR that is used as a file does not pull in its dependencies:

      ```kotlin
      implementation("com.facebook.fbjni:fbjni:{% if report.version is before "0.7.1" %}0.5.1{% else %}0.7.0{% endif %}")
      implementation("com.facebook.soloader:nativeloader:0.10.5")
      ```
    last: true
  - when: emulator and not intel
    do: An emulator on an Intel or AMD computer needs the library for `x86_64`{% if arm_only %}, and your build shows only `arm64-v8a`{% endif %}. Build that ABI too, use the published AAR (`org.pytorch:executorch-android`), which has both, or run on a phone.
  - do: |
      Check that the APK has the library for the device's ABI. One that you built goes in `src/main/jniLibs/<abi>/`, named {{ library or "libexecutorch.so" }}:

      ```sh
      adb shell getprop ro.product.cpu.abilist
      unzip -l <APK> | grep libexecutorch
      ```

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
      basis: certain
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
    - 'dlopen failed: "/data/app/demo/lib/arm/libexecutorch.so" is 64-bit instead of 32-bit'
    - text: 'In the emulator: dlopen failed: library "libexecutorch.so" not found'
      says: [Intel or AMD computer]
    - text: "On an API 30 x86 emulator:\ndlopen failed: library \"libexecutorch.so\" not found"
      says: [system image]
    - text: 'Crashlytics shows: java.lang.UnsatisfiedLinkError: dlopen failed: library "libexecutorch.so" not found'
      says: [32-bit]
    - text: |
        java.lang.UnsatisfiedLinkError: dlopen failed: library "libexecutorch.so" not found
        ro.product.cpu.abilist: armeabi-v7a,armeabi
      basis: certain
      says: ["32-bit process"]
    - text: |
        With react-native-executorch:
        java.lang.UnsatisfiedLinkError: dlopen failed: library "libexecutorch.so" not found
      basis: likely
      says: [ships this library itself]
    - text: |
        ```
        System.loadLibrary("executorch_jni");
        java.lang.UnsatisfiedLinkError: dlopen failed: library "libexecutorch_jni.so" not found
        ```
      basis: likely
      says: [Load it as]
  no_match:
    - 'dlopen failed: library "libOpenCL.so" not found'
    - "#03 pc 00000000001a2b3c /data/app/demo/base.apk!libexecutorch_jni.so"
