id: react-native-model-not-ready
title: A react-native-executorch model is called while it loads or runs
kind: usage
area: runtime

patterns:
  - match: 'The model is currently not loaded\. Please load the model before'
    unless: ['(?i)isReady`? (?:is |was |={1,3} |becomes |turns )true']
  - match: 'The model is currently generating\. Please wait'
    unless: ['(?i)isGenerating`? (?:is |was |={1,3} |stays |remains )(?:stuck|false|true)']
    facts: {variant: busy}

cause: |
  {% if variant == "busy" %}
  The model was called again before its last call had ended.
  It runs one call at a time.
  {% else %}
  The model was called before it had loaded.
  {% endif %}

steps:
  - when: variant == "busy"
    tried: ['!\w*\.?isGenerating|(?:if \(|disabled=\{)\w*\.?isGenerating']
    do: '`await` each call, and start none while the hook''s `isGenerating` is true. To end an LLM''s answer early, call `interrupt()`, and wait for `isGenerating` to turn false.'
  - when: variant != "busy"
    tried: ['if \(!?\w*\.?isReady']
    do: A hook downloads and loads its model in the background. Call it only once `isReady` is true, and in a `useEffect` put `isReady` among the dependencies.
  - when: variant != "busy"
    do: If `isReady` stays false, loading has failed. Log the hook's `error` and `downloadProgress`, and paste them here.

sources:
  - https://github.com/software-mansion/react-native-executorch/blob/v0.9.2/packages/react-native-executorch/src/hooks/useModule.ts

examples:
  match:
    - "Error: The model is currently not loaded. Please load the model before calling forward()."
    - text: "Error: The model is currently generating. Please wait until previous model run is complete."
      says: [isGenerating]
  no_match:
    - "isReady is true, and still:\nError: The model is currently not loaded. Please load the model before calling forward()."
