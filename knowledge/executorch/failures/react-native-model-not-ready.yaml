id: react-native-model-not-ready
title: A react-native-executorch model is called while it loads or runs
kind: usage
area: runtime
basis:
  # The library has got its own state wrong, so the pasted call must be one that does not wait.
  certain: calls and not (reads_the_state or says_the_state)

patterns:
  - 'The model is currently not loaded\. Please load the model before'
  - match: 'The model is currently generating\. Please wait'
    facts: {variant: busy}

clues:
  calls: ['\w\.(?:forward|generate|sendMessage|transcribe)\(']
  reads_the_state: ['(?:if \(|disabled=\{)!?\w*\.?is(?:Ready|Generating)|![\w.]*is(?:Ready|Generating)']
  says_the_state: ['(?i)isReady`? (?:is |was |={1,3} |becomes |turns )true|isGenerating`? (?:is |was |={1,3} |stays |remains )(?:stuck|false|true)']

cause: |
  {% if variant == "busy" %}
  The model was called again before its last call had ended.
  It runs one call at a time.
  {% else %}
  The model was called before it had loaded.
  {% endif %}

steps:
  - when: says_the_state
    do: Check that the call does not come from a callback of an earlier render, which keeps the hook's old state. If it does not, the library's state is wrong, so update it and tell its maintainers.
    last: true
  - when: variant == "busy"
    tried: ['!\w*\.?isGenerating|(?:if \(|disabled=\{)\w*\.?isGenerating']
    do: '`await` each call, and start none while the hook''s `isGenerating` is true. To end an LLM''s answer early, call `interrupt()`, and wait for `isGenerating` to turn false.'
  - when: variant == "busy"
    do: Look for a call that is made twice in one render, or by an effect that runs twice. `isGenerating` changes only with the next render, so guard the call with a ref.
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
    - text: |
        ```
        useEffect(() => { model.forward(image); }, []);
        ```
        Error: The model is currently not loaded. Please load the model before calling forward().
      basis: certain
      says: [among the dependencies]
    - text: |
        isReady is true, and still:
        Error: The model is currently not loaded. Please load the model before calling forward().
      basis: likely
      says: [earlier render]
    - text: |
        ```
        if (model.isReady) model.forward(image);
        ```
        Error: The model is currently not loaded. Please load the model before calling forward().
      basis: likely
      says: [downloadProgress]
      never: [among the dependencies]
    - text: |
        ```
        if (!llm.isGenerating) llm.generate(messages);
        ```
        Error: The model is currently generating. Please wait until previous model run is complete.
      basis: likely
      says: [twice in one render]
  no_match:
    - "How can I tell whether the model is currently loaded?"
