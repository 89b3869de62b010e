id: tokenizer-lookahead-unsupported
title: The tokenizer needs the lookahead regex engine
kind: usage
area: runtime
outranks: [tokenizer-load-failed]
basis:
  # The prebuilt packages are meant to have the engine, and have lost it. RE2 complains even where
  # it is there.
  certain: >-
    lacks_engine and not with_engine and (report.setting in ["runner", "adb-shell", "cpp"] or
    (report.setting == "android-app" and report.version is before "0.7.0"))

patterns:
  - match: "RE2 (?:doesn't|does not) support lookahead|RE2 failed to compile pattern with lookahead|Link with `?regex_lookahead|SUPPORT_REGEX_LOOKAHEAD=ON to enable"
    unless: ['Creating PCRE2 regex|PCRE2 compilation failed']
    facts: {lacks_engine: regex_lookahead}
  # RE2 complains first even where the second engine then takes over.
  - match: 'invalid perl operator: \(\?[!=<]'
    unless: ['Creating PCRE2 regex|Registering override fallback regex|Loaded \w+ tokenizer|PyTorchObserver|Prompt Tokens:']

clues:
  with_engine: ['-DSUPPORT_REGEX_LOOKAHEAD=ON']

cause: |
  The tokenizer's pattern uses a lookahead, and the regex engine that handles those is not in this binary.
  The default engine, RE2, has none. The tokenizers of Qwen and many other Hugging Face models need it.

steps:
  - when: report.setting == "wrapper"
    do: Update {{ report.wrapper }}. It ships its own runtime, so the engine cannot be added from the app.
    last: true
  - when: report.setting == "ios-app"
    tried: ['force_load.*executorch_llm|-all_load']
    do: |
      The engine is part of `executorch_llm` and registers itself at start-up, so the linker may drop it. Force-load that library in Other Linker Flags (for the simulator, write `simulator` in place of `ios`):

      ```
      -force_load $(BUILT_PRODUCTS_DIR)/libexecutorch_llm_ios.a
      ```
  - when: report.setting == "ios-app"
    do: Try the newest Swift package. In frameworks of your own, set `-DSUPPORT_REGEX_LOOKAHEAD=ON` and force-load `libregex_lookahead.a`.
    last: true
  - when: report.setting == "android-app"
    do: Use an AAR of 0.7.0 or later, whose build turns the engine on. If you build your own, add `-DSUPPORT_REGEX_LOOKAHEAD=ON` to each `cmake` call in the script, and build in an empty folder.
    last: true
  - tried: ['-DSUPPORT_REGEX_LOOKAHEAD=ON']
    do: Configure both ExecuTorch and the runner with `-DSUPPORT_REGEX_LOOKAHEAD=ON`, and build again.
  - when: report.setting not in ["runner", "adb-shell", "python"]
    do: In a program of your own, check that `libregex_lookahead.a` is linked whole (`--whole-archive`, or `-force_load` on Apple). It registers itself at start-up, so a plain static link drops it.

more: |
  RE2's `invalid perl operator` line stays in the log after the fix, and is harmless once the tokenizer loads.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/README.md#L257
  - https://github.com/pytorch/executorch/blob/v1.4.1/scripts/build_apple_frameworks.sh#L87

examples:
  match:
    - text: |
        E tokenizers:regex.cpp:66] RE2 doesn't support lookahead patterns. Link with `regex_lookahead` to enable support.
        E executorch:main.cpp:90] Failed to load tokenizer
      basis: likely
      says: [SUPPORT_REGEX_LOOKAHEAD=ON]
    - text: "On an iPad: re2.cc:237] Error parsing '\\s+(?!\\S)': invalid perl operator: (?!"
      says: [force_load]
    - "Compile with SUPPORT_REGEX_LOOKAHEAD=ON to enable support for lookahead patterns."
    - text: |
        With react-native-executorch:
        E tokenizers:regex.cpp:66] RE2 doesn't support lookahead patterns. Link with `regex_lookahead` to enable support.
      basis: likely
      says: [Update]
    - text: |
        My iOS app is linked with -all_load.
        E tokenizers:regex.cpp:66] RE2 doesn't support lookahead patterns. Link with `regex_lookahead` to enable support.
      basis: likely
      says: [newest Swift package]
      never: [libexecutorch_llm_ios.a]
    - text: |
        With executorch-android:0.6.0:
        E tokenizers:regex.cpp:66] RE2 doesn't support lookahead patterns. Link with `regex_lookahead` to enable support.
      basis: certain
      says: ["0.7.0 or later"]
    - text: |
        My C++ app is built with -DSUPPORT_REGEX_LOOKAHEAD=ON.
        E tokenizers:regex.cpp:66] RE2 doesn't support lookahead patterns. Link with `regex_lookahead` to enable support.
      basis: likely
      says: [linked whole]
      never: [Configure both]
  no_match:
    - |
      re2.cc:237] Error parsing '\s+(?!\S)': invalid perl operator: (?!
      I tokenizers:regex_lookahead.cpp:27] Creating PCRE2 regex
