id: android-stats-callback-changed
title: The LLM callback's onStats takes JSON now
kind: usage
area: build

patterns:
  - match: "'onStats' overrides nothing"
    with: ['onStats\(\w+: Float\)']
  - match: 'does not override or implement a method from a supertype'
    with: ['void onStats\(float \w+\)', 'LlmCallback']
    when: report.version is not before "0.7.0"

basis:
  # A demo app or a wrapper may lag behind the AAR.
  certain: owner.call not in ["project", "library"]

cause: |
  From 0.7 on, `LlmCallback.onStats` takes a JSON string, and no longer the tokens per second.

steps:
  - do: |
      Override the new method, and compute the rate from its fields:

      ```kotlin
      override fun onStats(stats: String) {
          val json = org.json.JSONObject(stats)
          val millis = json.getLong("inference_end_ms") - json.getLong("prompt_eval_end_ms")
          val tokensPerSecond = json.getInt("generated_tokens") * 1000f / millis
      }
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v0.7.0/extension/android/executorch_android/src/main/java/org/pytorch/executorch/extension/llm/LlmCallback.java
  - https://github.com/pytorch/executorch/blob/v0.7.0/extension/llm/runner/stats.h

examples:
  match:
    - text: "```\noverride fun onStats(rate: Float) {}\n```\n```\ne: Chat.kt:12:5 'onStats' overrides nothing.\n```"
      basis: certain
      says: [generated_tokens]
    - text: |
        ```
        package com.example.executorchllamademo;
        class MainActivity implements LlmCallback { public void onStats(float tps) {} }
        ```
        ```
        MainActivity.java:90: error: method does not override or implement a method from a supertype
        ```
      basis: likely
  no_match:
    - "```\noverride fun onStats(stats: String) {}\n```\n```\ne: Chat.kt:12:5 'onStats' overrides nothing.\n```"
