id: android-java-classes-missing
title: The app lacks ExecuTorch's Java classes
kind: usage
area: runtime
basis:
  # A demo app or a wrapper may lag behind the AAR, and an AAR may itself lack a class.
  certain: >-
    owner.call not in ["project", "library"] and (variant or (copies_the_library and not has_aar) or
    (minifies and has_aar and not keeps))

patterns:
  - match: "(?:ClassNotFoundException|NoClassDefFoundError|Didn't find class|[Ff]ailed resolution of):? ['\"`]*L?(?P<name>org[./]pytorch[./]executorch[./][\\w./]*\\w)"
    when: name is matching "executorch.(extension.|[A-Z])" and name is not matching "Test$|Activity$"
  - match: "(?:ClassNotFoundException|NoClassDefFoundError|Didn't find class|[Ff]ailed resolution of):? ['\"`]*L?(?P<name>com[./]facebook[./](?:jni|soloader)[./][\\w./]*\\w)"
    facts: {variant: dependency}
  - 'package (?P<name>org\.pytorch\.executorch) does not exist'
  - match: "Unresolved reference:? '?(?:pytorch|executorch)\\b"
    with: ['org\.pytorch\.executorch|libexecutorch']
  - match: 'NoSuch(?:Field|Method)Error: no .*"?L(?P<name>(?:com/facebook/jni|org/pytorch/executorch)/[\w/]*\w)'
    with: ['inifyEnabled(?: =)? true|\b(?:R8|[Pp]ro[Gg]uard)\b']
    facts: {variant: shrunk}
  - match: "(?:Unresolved reference:? '?|symbol: class )(?P<name>Llama(?:Module|Callback))\\b"
    when: report.version is not before "0.6.0"
    facts: {variant: renamed}

clues:
  shrunk: ['minifyEnabled(?: =)? true|isMinifyEnabled = true|\b(?:R8|[Pp]ro[Gg]uard)\b|(?i:release (?:build|apk|mode))']
  has_aar: ['org\.pytorch:executorch-android|executorch[\w.-]*\.aar\b']
  copies_the_library: ['jniLibs']
  minifies: ['inifyEnabled(?: =)? true']
  keeps: ['-keep class org\.pytorch\.executorch']

let:
  aar: report.exporter if report.exporter is release and report.exporter is since "0.6.0"

placeholders:
  VERSION: the version that exported the model, which `pip show executorch` prints

cause: |
  {% if variant == "dependency" %}
  The app lacks a Java library that ExecuTorch depends on.
  {% elif variant == "shrunk" %}
  R8 has removed or renamed a part of a Java class that the native library looks up by name.
  {% elif variant == "renamed" %}
  The LLM classes were renamed in 0.6.
  {% elif minifies and has_aar %}
  R8 has probably removed a Java class that only the native library uses.
  {% else %}
  The app lacks ExecuTorch's Java classes, which the native library alone does not bring.
  {% endif %}
  {% if name and variant != "shrunk" %}
  {{ name | replace("/", ".") }} was not found.
  {% endif %}

steps:
  - when: variant == "renamed"
    do: '{% if owner.call == "project" %}Check out the demo app at the release of its AAR. From 0.6 on it uses{% else %}Use{% endif %} `LlmModule` and `LlmCallback`, from the package `org.pytorch.executorch.extension.llm`.'
    last: true
  - when: shrunk and name is matching "[A-Z]"
    tried: ['-keep class org\.pytorch\.executorch']
    do: |
      Stop R8 from removing them in release builds. In `proguard-rules.pro`:

      ```
      -keep class org.pytorch.executorch.** { *; }
      -keep class com.facebook.jni.** { *; }
      ```
  - when: variant == "shrunk"
    do: Check that the release build type lists that file in `proguardFiles`.
    last: true
  - when: report.setting == "wrapper"
    do: Install {{ report.wrapper }} again and make a clean native build of the app. It brings these classes itself, so add no ExecuTorch dependency of your own.
    last: true
  - when: variant == "dependency"
    do: |
      Declare both of these. An AAR that is used as a file does not pull them in:

      ```kotlin
      implementation("com.facebook.fbjni:fbjni:{% if report.version is before "0.7.1" %}0.5.1{% else %}0.7.0{% endif %}")
      implementation("com.facebook.soloader:nativeloader:0.10.5")
      ```
    last: true
  - when: has_aar
    do: Check that the AAR is an `implementation` dependency of the module that uses it, and that the code is written for its version. Delete any `libexecutorch.so` or ExecuTorch Java files that you copied in.
    last: true
  - do: |
      Depend on the AAR, which has the classes and the native library from one build, and delete any `libexecutorch.so` from `jniLibs`:

      ```kotlin
      implementation("org.pytorch:executorch-android:{{ aar or "<VERSION>" }}")
      ```
  - do: For a runtime that you build yourself, use the whole AAR that `bash scripts/build_android_library.sh` makes.
    folded: true

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-android.md

examples:
  match:
    - text: 'java.lang.ClassNotFoundException: Didn''t find class "org.pytorch.executorch.Tensor" on path: DexPathList'
      facts: {name: org.pytorch.executorch.Tensor}
      says: [executorch-android]
    - text: "java.lang.NoClassDefFoundError: Failed resolution of: Lcom/facebook/soloader/nativeloader/NativeLoader;"
      says: ["nativeloader:0.10.5"]
    - "Main.java:3: error: package org.pytorch.executorch does not exist"
    - |
      import org.pytorch.executorch.Module
      e: Main.kt:4:12 Unresolved reference 'pytorch'.
    - text: 'Only the release build fails: java.lang.ClassNotFoundException: org.pytorch.executorch.EValue'
      says: [-keep class]
    - text: 'With minifyEnabled true: java.lang.NoSuchFieldError: no "J" field "mNativePointer" in class "Lcom/facebook/jni/HybridData$Destructor;"'
      says: [-keep class com.facebook.jni]
    - text: "e: Chat.kt:9:31 Unresolved reference: LlamaModule"
      says: [LlmModule]
    - text: |
        I copied libexecutorch.so to jniLibs.
        java.lang.ClassNotFoundException: org.pytorch.executorch.Module
      basis: certain
      says: [Depend on the AAR]
    - text: |
        implementation("org.pytorch:executorch-android:1.0.0")
        java.lang.ClassNotFoundException: org.pytorch.executorch.Module
      basis: likely
      says: [module that uses it]
    - text: "With react-native-executorch: java.lang.ClassNotFoundException: org.pytorch.executorch.Module"
      basis: likely
      says: [brings these classes itself]
    - text: |
        ```
        minifyEnabled true
        -keep class org.pytorch.executorch.** { *; }
        ```
        java.lang.NoSuchFieldError: no "J" field "mNativePointer" in class "Lcom/facebook/jni/HybridData$Destructor;"
      says: [proguardFiles]
      never: [Stop R8]
    - text: |
        ```
        implementation(files("libs/executorch.aar"))
        ```
        ```
        java.lang.NoClassDefFoundError: Failed resolution of: Lcom/facebook/jni/HybridData;
          at org.pytorch.executorch.Module.load(Module.java:40)
        ```
      basis: certain
  no_match:
    - 'java.lang.ClassNotFoundException: Didn''t find class "org.demo.MainActivity"'
    - |
      java.lang.UnsatisfiedLinkError: dlopen failed: library "libexecutorch.so" not found
      java.lang.NoClassDefFoundError: org.pytorch.executorch.Module
    - "java.lang.ClassNotFoundException: org.pytorch.executorch.demo.App"
