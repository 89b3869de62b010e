id: stale-native-library
title: The native runtime is older than the exporter or the Java classes
kind: usage
area: runtime
statuses: [0x12, 0x23]
outranks:
  - operator-not-registered
  - method-not-found
  - program-file-invalid
  - xnnpack-operator-unsupported
  - vulkan-shader-missing
  - external-weights-invalid
basis:
  # The two halves of one AAR have disagreed, so for those the app must show a copy of its own, or
  # R8.
  certain: sign != "java" or own_copy or (shrunk and not keeps)

patterns:
  # Only a runtime from before constants moved to a segment has this wording, and finds none.
  - match: 'Constant buffer \d+ out of program buffer range 0\b'
    facts: {sign: constants}
  - match: "identifier '(?P<written>[A-Z]{2}\\d\\d)' != expected (?:XN00 or |')(?P<readable>[A-Z]{2}\\d\\d)"
    when: written[:2] == readable[:2] and written > readable
    facts: {sign: format}
  - match: "kernel ['\"`]*(?P<operator>\\w+::\\w+(?:\\.\\w+)?)\\.?['\"`]* not found"
    when: &kernel_came_later >-
      (runtime.older_than_exporter or report.runtime is before report.exporter)
      and kernel(operator).answer == "upgrade"
      and report.exporter is since kernel(operator).since
    facts: {sign: operator}
  - match: 'Missing operator:? (?:\[-?\d+\] )?`?(?P<operator>\w+::\w+(?:\.\w+)?)'
    when: *kernel_came_later
    facts: {sign: operator}
  # A damaged file says these too, so they count only beside a runtime that is known to be older.
  - match: &unknown_to_runtime 'Unknown KernelTypes value \d+|Enum KernelTypes type: \d+|Unknown instruction: \d+|Unknown data location \d+|Unhandled (?:node type|value type|Quantization Parameters):'
    when: &older runtime.older_than_exporter or report.runtime is before report.exporter
    facts: {sign: content}
  - match: 'Could not find operator with name \S+|Invalid or unsupported ScalarType \d+|Constant buffer (?:index )?\d+ (?:out of|invalid for) program (?:constant )?buffer range|Expected \d+ ?args(?: received|, got) \d+|Failed to define (?:\w+ )?tensor \d+ with code|Tensor value has unsupported flag bits'
    when: *older
    facts: {sign: content}
  - match: '(?:static method|in class) "?Lorg/pytorch/executorch/\w+(?:[\w/$]*;\.(?P<method>\w+))?'
    facts: {sign: java}
  - match: 'Failed to register native method org\.pytorch\.executorch\.'
    facts: {sign: java}
  - match: 'No implementation found for \S+ org\.pytorch\.executorch\.(?:\w+\.)+(?P<method>\w+)\('
    unless: ["dlopen failed|couldn't find (?:DSO|\"lib)"]
    facts: {sign: java}
  - match: "Cannot resolve method '(?P<method>\\w+)[^'\\n]*' in '(?:LlamaModule|LlmModule|LlmGenerationConfig|EValue)'"
    facts: {sign: source}
  - match: 'symbol: method (?P<method>\w+)\(.* location: (?:class|variable \w+ of type) (?:LlamaModule|LlmModule|LlmGenerationConfig|EValue)\b'
    facts: {sign: source}
  - match: '(?:no suitable constructor found for|(?:constructor|method) \w+ in class) (?:LlamaModule|LlmModule)\b'
    facts: {sign: source}
  - match: 'package org\.pytorch\.executorch\.extension\.llm does not exist'
    unless: ['package org\.pytorch\.executorch does not exist']
    with: ['executorch[\w-]*\.aar|executorch-android']
    facts: {sign: source}
  - match: *unknown_to_runtime
    weak: true

clues:
  shrunk: ['minifyEnabled(?: =)? true|isMinifyEnabled = true|\b(?:R8|[Pp]ro[Gg]uard)\b|(?i:release (?:build|apk|mode))']
  keeps: ['-keep class org\.pytorch\.executorch']
  own_copy: ['jniLibs|fbjni-java-only|executorch[\w.-]*\.jar\b']
  from_maven: ['org\.pytorch:executorch-android']

let:
  release: report.exporter if report.exporter is release and report.exporter is since "0.6.0"
  android: sign == "java" or report.setting == "android-app" or (report.setting == "unknown" and report.platform == "android")

placeholders:
  VERSION: the version that exported the model, which `pip show executorch` prints

cause: |
  {% if sign == "java" %}
  The app's ExecuTorch Java classes and its native library do not belong together.
  One expects {% if method %}the method {{ method }}{% else %}a member{% endif %} that the other lacks, as happens when they come from different versions.
  {% elif sign == "source" %}
  The app's code is written for another version of ExecuTorch than its AAR.
  {% if method %}
  The AAR has no such {{ method }} method.
  {% endif %}
  {% else %}
  The app's native runtime is older than the exporter that wrote this `.pte`.
  {% if sign == "constants" %}
  The file keeps its weights in a separate segment. Only a runtime from before 0.2.0 looks for them in the old place, finds none ("range 0") and prints this line.
  {% elif sign == "format" %}
  The file has format {{ written }}, and this runtime reads up to {{ readable }}.
  {% elif sign %}
  {% if runtime.older_than_exporter %}The log comes from a runtime older than {{ runtime.before }}{% else %}The runtime is {{ report.runtime }}{% endif %}, and the exporter is {{ report.exporter }}.
  {% if sign == "operator" %}
  The file uses {{ operator }}, which has a kernel only from {{ kernel(operator).since }} on.
  {% else %}
  The file holds something that this runtime does not know.
  {% endif %}
  {% endif %}
  {% endif %}

steps:
  - when: report.setting == "wrapper"
    do: Update {{ report.wrapper }}, which ships its own runtime, or export again with the ExecuTorch version that it bundles. Remove any other ExecuTorch dependency from the app.
    last: true
  - when: sign == "source"
    do: Take the app's code and the AAR from one version. Either check out the app at the AAR's release, or build the AAR from the same checkout as the app, with `bash scripts/build_android_library.sh` (before 0.6.0, the script is under `build/`).
    last: true
  - when: sign == "java" and shrunk
    tried: ['-keep class org\.pytorch\.executorch']
    do: Stop R8 from removing members that the native code needs, with `-keep class org.pytorch.executorch.** { *; }` and `-keep class com.facebook.jni.** { *; }`.
  - when: sign == "java" and from_maven and not own_copy
    do: Look for another dependency that brings a `libexecutorch.so` of its own, with `./gradlew :app:dependencies`. If there is none, the two halves of this AAR disagree, which is for a maintainer to mend; try the newest release meanwhile.
    last: true
  - when: android
    do: |
      Take the Java classes and the native library from one AAR, of the exporter's version, and delete your own copies of both{% if report.library and report.library not in ["libexecutorch.so", "libexecutorch_jni.so"] %} (this trace shows {{ report.library }}){% elif sign == "constants" %} (the early demo app loads `libexecutorchdemo.so`){% endif %}:

      ```kotlin
      implementation("org.pytorch:executorch-android:{{ release or "<VERSION>" }}")
      ```
  - when: android
    do: If no AAR of that version is published, rebuild `libexecutorch_jni.so` from the checkout that you export with. Package it as `jniLibs/<abi>/libexecutorch.so`, with that checkout's Java classes.
    last: true
  - when: report.setting == "ios-app"
    do: Move the ExecuTorch package to the exporter's version. In Xcode, choose the branch `swiftpm-{{ release or "<VERSION>" }}`, then File > Packages > Reset Package Caches. If you export from a source checkout, build the frameworks from it with `build_apple_frameworks.sh`.
    last: true
  - when: report.setting == "python"
    do: Install the exporter's version in the environment that runs the model, with `pip install executorch=={{ release or "<VERSION>" }}`.
    last: true
  - do: Rebuild the runtime in an empty folder, from {% if release %}the tag `v{{ release }}`{% else %}the checkout that you export with{% endif %}, and replace every ExecuTorch library that the program links or ships.

more: |
  {% if sign == "java" %}
  If the missing method is of the LLM API, the library may have been built without it: configure with `-DEXECUTORCH_BUILD_LLAMA_JNI=ON`.
  {% elif sign != "source" %}
  If the runtime cannot change, export again with the runtime's version. ExecuTorch [does not promise](https://github.com/pytorch/executorch/blob/v1.4.1/runtime/COMPATIBILITY.md) that a runtime can load a file from a newer exporter.
  {% endif %}

ask: |
  The runtime met something in this `.pte` that it does not know. Which ExecuTorch version exported the file (`pip show executorch`), and which version is the app's runtime (AAR, Swift package or commit)? The runtime must be no older than the exporter.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/COMPATIBILITY.md
  - https://github.com/pytorch/executorch/blob/v0.1.0/runtime/executor/program.cpp#L198-L203
  - https://github.com/pytorch/executorch/blob/v0.4.0/build/build_android_llm_demo.sh#L95-L97
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-android.md

examples:
  match:
    - text: |
        03-01 09:00:00.100: I/ETLOG(4100): Constant buffer 3 out of program buffer range 0
        03-01 09:00:00.100: I/ETLOG(4100): Failed parsing tensor at index 2: 0x12
      says: [before 0.2.0, libexecutorch_jni.so, libexecutorch.so, Java classes]
    - text: "XNNPACK Delegate Serialization Format version identifier 'XN01' != expected 'XN00'"
      facts: {written: XN01, readable: XN00}
    - text: |
        Exported with executorch==1.0.0
        [operator_registry.cpp:252] kernel 'aten::rand.out' not found.
        [method.cpp:726] Missing operator: [0] aten::rand.out
      says: [aten::rand.out, 0.7.0]
    - text: |
        pip has executorch==1.1.0, and the app has implementation("org.pytorch:executorch-android:0.6.0")
        E/ExecuTorch(812): Unhandled node type: 
      says: ["executorch-android:1.1.0"]
    - 'java.lang.NoSuchMethodError: no static or non-static method "Lorg/pytorch/executorch/Module;.getUsedBackends(Ljava/lang/String;)[Ljava/lang/String;"'
    - text: "java.lang.UnsatisfiedLinkError: No implementation found for void org.pytorch.executorch.extension.llm.LlmModule.resetContext()"
      facts: {method: resetContext}
    - text: |
        Chat.java:40: error: cannot find symbol
          symbol:   method resetContext()
          location: variable module of type LlmModule
      facts: {method: resetContext}
    - |
      Program identifier 'ET13' != expected 'ET12'
      RuntimeError: Failed to load program, error: 0x:23
    - |
      pip has executorch==1.1.0, and the app has executorch-android:0.6.0
      E/ExecuTorch(812): Invalid or unsupported ScalarType 27
    - "Failed to register native method org.pytorch.executorch.Module.getMethods()"
    - "Cannot resolve method 'prefillImages' in 'LlmModule'"
    - "Main.java:9: error: no suitable constructor found for LlmModule(String,String)"
    - "With libs/executorch.aar: error: package org.pytorch.executorch.extension.llm does not exist"
    - text: |
        I put my own build in jniLibs.
        java.lang.UnsatisfiedLinkError: No implementation found for void org.pytorch.executorch.Module.etdump()
      basis: certain
    - text: |
        ```
        implementation("org.pytorch:executorch-android:1.0.0")
        ```
        java.lang.UnsatisfiedLinkError: No implementation found for void org.pytorch.executorch.Module.etdump()
      basis: likely
      says: [two halves of this AAR]
    - text: |
        ```
        minifyEnabled true
        ```
        Failed to register native method org.pytorch.executorch.Module.initHybrid()
      basis: certain
      says: [Stop R8]
    - text: |
        ```
        minifyEnabled true
        -keep class org.pytorch.executorch.** { *; }
        ```
        Failed to register native method org.pytorch.executorch.Module.initHybrid()
      basis: likely
      never: [Stop R8]
    - text: |
        With react-native-executorch:
        XNNPACK Delegate Serialization Format version identifier 'XN01' != expected 'XN00'
      basis: certain
      says: [ships its own runtime]
    - text: |
        Exported with executorch==1.0.0 for my iOS app:
        XNNPACK Delegate Serialization Format version identifier 'XN01' != expected 'XN00'
      basis: certain
      says: [swiftpm-1.0.0]
  ask:
    - text: "Unknown KernelTypes value 77 at index 0"
      says: [Which ExecuTorch version]
  no_match:
    - 'java.lang.NoSuchMethodError: No virtual method run(Lorg/pytorch/executorch/Tensor;)V in class Lcom/example/Runner;'
    - "Constant buffer index 9 invalid for program constant buffer range 4"
    - "Program identifier 'ET11' != expected 'ET12'"
    - "FlatTensor identifier 'ET12' != expected 'FT01'"
    - |
      executorch==0.6.0
      [operator_registry.cpp:252] kernel 'aten::rand.out' not found.
      [method.cpp:726] Missing operator: [0] aten::rand.out
    - |
      executorch==1.0.0
      [operator_registry.cpp:252] kernel 'aten::sort.values' not found.
      [method.cpp:726] Missing operator: [0] aten::sort.values
    - |
      executorch==1.0.0
      [method.cpp:726] Missing operator: [0] aten::rand.out
