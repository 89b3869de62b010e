id: android-java-classes-missing
title: The app lacks ExecuTorch's Java classes
kind: usage
area: runtime

patterns:
  - match: "(?:ClassNotFoundException|NoClassDefFoundError|Didn't find class|[Ff]ailed resolution of):? ['\"`]*L?(?P<name>org[./]pytorch[./]executorch[./][\\w./]*\\w)"
    when: name is matching "executorch.(extension.|[A-Z])" and name is not matching "Test$|Activity$"
  - match: "(?:ClassNotFoundException|NoClassDefFoundError|Didn't find class|[Ff]ailed resolution of):? ['\"`]*L?(?P<name>com[./]facebook[./](?:jni|soloader)[./][\\w./]*\\w)"
    facts: {variant: dependency}
  - 'package (?P<name>org\.pytorch\.executorch) does not exist'
  - match: "Unresolved reference:? '?(?:pytorch|executorch)\\b"
    with: ['org\.pytorch\.executorch|libexecutorch']

cause: |
  {% if variant == "dependency" %}
  The app lacks a Java library that ExecuTorch depends on.
  {% else %}
  The app lacks ExecuTorch's Java classes, which the native library alone does not bring.
  {% endif %}
  {% if name %}
  {{ name | replace("/", ".") }} was not found.
  {% endif %}

fix: |
  {% if variant == "dependency" %}
  declare both of these, since an AAR that is used as a file does not pull them in:

  ```kotlin
  implementation("com.facebook.fbjni:fbjni:{% if report.version is before "0.7.1" %}0.5.1{% else %}0.7.0{% endif %}")
  implementation("com.facebook.soloader:nativeloader:0.10.5")
  ```
  {% else %}
  depend on the AAR, which has the classes and the native library from one build, and delete your copy of `libexecutorch.so` from `jniLibs`:

  ```kotlin
  implementation("org.pytorch:executorch-android:{% if report.exporter is since "0.6.0" and report.exporter is matching "^\\d+\\.\\d+\\.\\d+$" %}{{ report.exporter }}{% else %}<exporter's version>{% endif %}")
  ```

  For a build of your own, use the whole AAR that `scripts/build_android_library.sh` makes.
  {% endif %}

  If only release builds fail, R8 has removed the classes: add `-keep class org.pytorch.executorch.** { *; }` and `-keep class com.facebook.jni.** { *; }`.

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
  no_match:
    - 'java.lang.ClassNotFoundException: Didn''t find class "org.demo.MainActivity"'
    - |
      java.lang.UnsatisfiedLinkError: dlopen failed: library "libexecutorch.so" not found
      java.lang.NoClassDefFoundError: org.pytorch.executorch.Module
    - "java.lang.ClassNotFoundException: org.pytorch.executorch.demo.App"
