id: crash-without-log
title: The app crashes, and the report has no log
kind: limitation
area: runtime
basis: likely

patterns:
  - symptom: crash
    weak: true
    when: report.setting in ["android-app", "ios-app", "wrapper", "adb-shell"] or report.platform in ["android", "ios"]
    # The project's own demo on its own branch, or a crash log that the reporter has read.
    unless: ['(?i)\bdemo\b.*\bon `?main\b', '(?i)tombstone|\b(?:hw)?asan\b|sanitizer|symboli[cz]|addr2line|ndk-stack']

cause: |
  The app crashes, and nothing shows where.

steps:
  - do: Get the crash log.

ask: |
  **Please add the crash log, as text.** It shows whether the crash is in ExecuTorch, and where.

  {% if report.platform != "ios" %}
  On Android, make it crash and then run:

  ```sh
  adb logcat -d -b crash -b main | grep -iE 'executorch|ETLOG|DEBUG|Fatal|lowmemory'
  ```

  {% endif %}
  {% if report.platform != "android" %}
  On iOS, run the app from Xcode, and copy the console with the stack of the thread that crashed.
  {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#missing-logs

examples:
  match: []
  ask:
    - text: "My Android app crashes when it loads the model."
      says: [adb logcat]
      never: [Xcode]
    - text: "My iPhone app crashes when it loads the model."
      says: [Xcode]
      never: [adb logcat]
  no_match:
    - "My Android app crashes when it loads the model. ASan calls it a double free."
    - "I follow the Android tutorial and the app is crash when I press the button."
