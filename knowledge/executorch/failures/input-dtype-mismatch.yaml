id: input-dtype-mismatch
title: An input has another dtype than the export's
kind: usage
area: runtime
drilled: true
statuses: [0x12]
basis:
  # A runner or a wrapper may build the input itself. An app's or a script's log shows that neither
  # did.
  certain: >-
    wanted[0] and (owner.call == "reporter" or (not owner.call and report.setting in ["android-app",
    "ios-app", "cpp", "python"]))

patterns:
  - '(?:Input (?P<input>\d+) has )?unexpected scalar type: expected (?P<expected>\w+) but was (?P<given>\w+)'
  - '(?:The (?P<input>\d+)-th input tensor.s )?scalartype does not meet requirement(?:: found (?P<given_code>\d+) but expected (?P<expected_code>\d+))?'
  - 'Input (?P<input>\d+) has unexpected scalar type'
  - 'Input (?P<input>\d+) of method \S+ has dtype (?P<given>\w+),? but the method expects (?P<expected>\w+)'
  # With no log, the call and the export may show the two dtypes.
  - status: 0x12
    with: ['ScalarType\.BYTE|fromBlobUnsigned\(', 'torch\.randn?\(']
    unless:
      - 'torch\.uint8|\.byte\(\)|ScalarType\.FLOAT'
      # A line of the executor, a kernel or a backend gives the real cause.
      - '(?:method|module|tensor|op_|kernel|XNN|Backend)\w*\.cpp:\d+\]|_util\.cpp:\d+\]'
    facts: {expected: Float, given: Byte}
  # Token ids are int64 in PyTorch, and Java's and JavaScript's usual integers have 32 bits.
  - status: 0x12
    weak: true
    with: ['\b(?:int\[\] \w*(?i:ids|tokens)|(?i:ids|tokens)(?:: IntArray| = (?:IntArray|intArrayOf)\()|new Int32Array\(\w*(?i:ids|tokens))']
    unless: ['torch\.int32|\.int\(\)|[Ll]ong\[\] \w*(?i:ids|tokens)|LongArray\(|BigInt64Array']

derive:
  expected: '{"0": "Byte", "1": "Char", "2": "Short", "3": "Int", "4": "Long", "5": "Half", "6": "Float", "7": "Double", "11": "Bool", "15": "BFloat16"}[expected_code]'
  given: '{"0": "Byte", "1": "Char", "2": "Short", "3": "Int", "4": "Long", "5": "Half", "6": "Float", "7": "Double", "11": "Bool", "15": "BFloat16"}[given_code]'

let:
  # The dtype in torch, and its element type in Java, C++ and Swift.
  spellings:
    Byte: [uint8, null, uint8_t, UInt8]
    Char: [int8, byte, int8_t, Int8]
    Short: [int16, null, int16_t, Int16]
    Int: [int32, int, int32_t, Int32]
    Long: [int64, long, int64_t, Int64]
    Half: [float16, null, null, null]
    Float: [float32, float, float, Float]
    Double: [float64, double, double, Double]
    Bool: [bool, null, null, Bool]
    BFloat16: [bfloat16, null, null, null]
  wanted: spellings.get(expected or "", [none, none, none, none])
  language: '{"android-app": "java", "cpp": "cpp"}.get(report.setting, report.api)'

placeholders:
  INPUT: that argument's name

cause: |
  An input's dtype is not the one that the model was exported with.
  {% if expected and given %}
  {% if input %}Input {{ input }}{% else %}It{% endif %} must be {{ expected }}{% if expected_code %} (dtype {{ expected_code }}){% endif %}, and the app passed {{ given }}{% if given_code %} ({{ given_code }}){% endif %}.
  {% endif %}

steps:
  - when: owner.call == "project" and report.setting in ["runner", "adb-shell"]
    do: This runner makes the inputs itself, so it takes only a model that was exported for it. Export with the script and the options that its README gives, from the same release as the runner.{% if given %} In an export of your own, make that example input {{ given }}.{% endif %}
    last: true
  - when: language == "java" and wanted[1]
    do: The runtime never casts an input, and `Tensor.fromBlob` takes its dtype from its first argument, the data, and not from the shape. Give it a `{{ wanted[1] }}[]` there, for every input of that dtype.
  - when: language == "swift" and wanted[3]
    do: The runtime never casts an input, so make the tensor from an array of {{ wanted[3] }}.
  - when: language == "cpp" and wanted[2]
    do: |
      Keep the values as {{ wanted[2] }} and name the dtype, since `from_blob` assumes `Float`:

      ```cpp
      auto input = from_blob(data, sizes, executorch::aten::ScalarType::{{ expected }});
      ```
  - when: language == "python" and wanted[0] and input
    do: |
      Convert it before the call, since the runtime never casts an input:

      ```python
      inputs[{{ input }}] = inputs[{{ input }}].to(torch.{{ wanted[0] }})
      ```
  - when: not language or not wanted[0] or (language == "python" and not input)
    do: Convert the data to {% if wanted[0] %}{{ wanted[0] }}{% else %}the dtype of the export's example input{% endif %} before the call, since the runtime never casts an input.
  - when: wanted[0] and owner.export not in ["project", "library"]
    do: |
      {% if language == "java" and not wanted[1] %}`Tensor.fromBlob` cannot make that dtype. Export{% else %}Export{% endif %} with an example of the dtype that the app has, and cast inside `forward`:

      ```python
      <INPUT> = <INPUT>.to(torch.{{ wanted[0] }})
      ```

more: |
  Inputs are matched by position, so two inputs in the wrong order give this error too.

ask: |
  **The token ids may have the wrong dtype.** A tokenizer's ids and masks are `int64`, and the app passes 32-bit integers, which the runtime does not cast. Does it run with {% if report.wrapper == "react-native-executorch" %}a `BigInt64Array` and `ScalarType.LONG`{% else %}`long[]` (in Kotlin, `LongArray`){% endif %}? If not, please post the example inputs of the export.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp

examples:
  match:
    - text: "[method.cpp:1097] Input 1 has unexpected scalar type: expected Long but was Int."
      facts: {input: 1, expected: Long, given: Int}
      says: [torch.int64]
    - text: |
        Tensor t = Tensor.fromBlob(ids, shape);
        E/ExecuTorch(90): The 0-th input tensor's scalartype does not meet requirement: found 6 but expected 4
      facts: {expected: Long, given: Float}
      says: ["long[]"]
    - text: |
        auto t = from_blob(ids, {1, 8});
        The input tensor's scalartype does not meet requirement: found 6 but expected 3
      says: ["ScalarType::Int"]
    - text: "ValueError: Input 0 of method 'forward' has dtype Long but the method expects Float"
      facts: {input: 0, expected: Float, given: Long}
    - text: "E/ExecuTorch(90): Input 0 has unexpected scalar type: expected Bool but was Float."
      says: [cannot make that dtype, torch.bool]
    - text: |
        In Swift:
        [method.cpp:1097] Input 0 has unexpected scalar type: expected Long but was Int.
      basis: likely
      says: [Int64]
    - text: |
        [method.cpp:1097] Input 0 has unexpected scalar type: expected Long but was Int.
        RuntimeError: method->set_inputs() for method 'forward' failed with error 0x12
      basis: certain
      says: ["inputs[0].to(torch.int64)"]
    - text: |
        ```
        $ ./llama_main --model_path net.pte
        [method.cpp:1097] Input 0 has unexpected scalar type: expected Int but was Long.
        ```
      basis: likely
      says: [makes the inputs itself]
      never: [from_blob]
    - text: "The example input was `torch.rand(1, 3, 64, 64)`.\n```java\nmodule.forward(EValue.from(Tensor.fromBlobUnsigned(pixels, shape)));\n```\n```\njava.lang.Exception: Execution of method forward failed with status 0x12\n```"
      basis: certain
      says: ["float[]"]
  ask:
    - text: |
        int[] inputIds = new int[8];
        java.lang.Exception: Execution of method forward failed with status 0x12
      says: [LongArray]
  no_match:
    - "RuntimeError: expected scalar type Float but found Half"
