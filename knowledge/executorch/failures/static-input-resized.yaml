id: static-input-resized
title: A static export was given another shape
kind: usage
area: runtime
drilled: true
statuses: [0x10, 0x12]
remedy: dynamic-shapes
basis:
  # A runner may have built the input, and a kernel may have resized its own tensor. So the call
  # must be the reporter's, or the log must name the input and its sizes.
  certain: >-
    not same_inputs and (owner.call == "reporter" or (input and given and not (owner.call or
    is_llm)))

patterns:
  - match: &resize '\bresize (?:a )?static tensor|Expected shape \([\d, ]*\), but received \('
    with: ['Error (?:setting input|resizing tensor at input)']
  # Kernels and delegates say the same of their outputs, when the input was right.
  - match: *resize
    unless:
      - 'Failed to resize|KernelCall failed|CALL_DELEGATE execute failed|Check failed \(.*resize'
      - '\b(?:op_\w+|et_\w+|register_prim_ops|XNNExecutor)\.cpp:\d+\]|Backend: Failed to execute'
  - match: 'Error (?:setting input \d+: 0x10\b|resizing tensor at input \d)'
    weak: true

details:
  - 'static tensor to a new shape at dimension (?P<dimension>\d+),? old_size: (?P<exported>\d+),? new_size: (?P<given>\d+)'
  - 'Expected shape (?P<exported_shape>\([\d, ]*\)), but received (?P<given_shape>\([\d, ]*\))'
  - 'Error (?:setting input|resizing tensor at input) (?P<input>\d+)'

derive:
  dimension: first_difference(numbers(exported_shape), numbers(given_shape))
  exported: numbers(exported_shape)[dimension | int]
  given: numbers(given_shape)[dimension | int]
  permuted: numbers(given_shape) | length > 2 and numbers(given_shape) | sort == numbers(exported_shape) | sort

clues:
  is_llm: ['disable_dynamic_shape|llama_main|export_ll(?:ama|m)']
  says_same_inputs: ['(?i)\b(?:same|identical|very) (?:\w+ ){0,5}(?:example inputs?|exported with|(?:for|at|during) export)\b']
  example: ['\bexport\([^,\n]+,[ ]*\(?(?P<value>\w+)[,)]']
  executed: ['\.execute\((?:list\(|[\[(])?\*?(?P<value>\w+)[,)\]]']

let:
  before: numbers(exported_shape)
  after: numbers(given_shape)
  # The dimensions whose size differs.
  varying: differences(before, after) if given_shape else [dimension | int] if dimension else []
  is_image: after | length == 4 and (varying == [2, 3] or (varying in [[2], [3]] and after[1] == 3))
  count: program.inputs | length if program else report.export_inputs.split(", ") | length if report.export_inputs else 0
  at: input | default(0) | int
  same_inputs: says_same_inputs or (example and example == executed)
  is_inside: says_same_inputs and not input

placeholders:
  LARGEST: the largest size that the app will pass{% if given %}, which is at least {{ [given | int, exported | int] | max }}{% endif %}
  LARGEST_2: the largest height that the app will pass
  LARGEST_3: the largest width
  DIMENSION: the number of the dimension that varies

# The export's own inputs fit, so a tensor that refuses them is one inside the model.
project_fault: is_inside

cause: |
  {% if is_inside %}
  A tensor gets another shape than was planned for it at export.
  {% else %}
  The model was exported with a fixed input size, and the app passes another.
  {% set name = report.export_inputs.split(", ")[input | int] if report.export_inputs and input else none %}
  {% if given %}
  {% if input %}Input {{ input }}{% if name and " " not in name %} ({{ name }}){% endif %}, dimension{% else %}Dimension{% endif %} {{ dimension }} was exported as {{ exported }}; the app passed {{ given }}{% if given_shape %} (shape {{ given_shape }} for {{ exported_shape }}){% endif %}.
  {% elif input and program.inputs[input | int].shape %}
  Input {{ input }} was exported as {{ program.inputs[input | int] }}.
  {% elif input %}
  It is input {{ input }}; this log does not show the sizes.
  {% endif %}
  {% endif %}

steps:
  - when: permuted and report.setting == "python" and after | length == 4 and after[3] == before[1]
    do: |
      These are the same sizes in another order, so the image has its channels last. Move them first; relabelling the shape alone gives wrong results:

      ```python
      inputs[{{ at }}] = inputs[{{ at }}].permute(0, 3, 1, 2).contiguous()
      ```
    last: true
  - when: permuted
    do: These are the same sizes in another order, so the layout probably differs. Transpose the data to {{ exported_shape }} before you make the tensor, since relabelling the shape alone gives wrong results.
    last: true
  - when: report.backend in ["qnn", "ethos-u"]
    do: This backend compiles for fixed shapes. Pad, cut or scale the input to {% if exported_shape %}{{ exported_shape }}{% else %}the exported size{% endif %}, or export again with an example of the size that you need.
    last: true
  - when: is_llm and exported == "1"
    do: An LLM that was exported with `--disable_dynamic_shape` takes one token a call. Export it without that flag, or feed the prompt token by token.
    last: true
  - when: owner.call == "project" and report.setting in ["runner", "adb-shell"]
    do: This runner makes the inputs itself, so it takes only a model that was exported for it. Export with the script and the options that its README gives, from the same release as the runner.
    last: true
  - when: is_image
    do: If this is an image, scale or pad it to {{ before[2] }} by {{ before[3] }} before the call.
  - when: owner.export in ["project", "library"]
    do: That exporter fixes the size. {% if is_image %}To use another size, export again with it{% else %}Pad or cut the input to {% if exported_shape %}{{ exported_shape }}{% else %}it{% endif %}, or export again with the size that you need{% endif %}, if the exporter has an option for that.
    last: true
  # The torch of 0.6 and 1.0 refuses a range of sizes for strided layers, and that of 1.5 takes it.
  - when: is_image and report.version is before "1.5.0"
    do: Export again with an example of the size that the app passes.
    last: true
  - do: |
      Export again with {% if varying[1:] %}those dimensions{% else %}that dimension{% endif %} dynamic{% if count > 1 %}, and give the same `Dim` to every other input that shares the size{% endif %}:

      ```python
      from torch.export import Dim

      {% if exported == "1" %}
      # Export takes a size of 1 as fixed, so the example needs 2 or more.
      example_inputs = tuple(torch.cat([x, x], {{ dimension }}) if n == {{ at }} else x for n, x in enumerate(example_inputs))
      {% endif %}
      shapes = [None] * len(example_inputs)
      {% if is_image %}
      # Strided layers need a minimum. Raise it if export asks you to.
      shapes[{{ at }}] = {2: Dim("height", min={{ [before[2], after[2]] | min }}, max=<LARGEST_2>), 3: Dim("width", min={{ [before[3], after[3]] | min }}, max=<LARGEST_3>)}
      {% else %}
      shapes[{{ at }}] = { {%- for axis in varying or ["<DIMENSION>"] %}{{ axis }}: Dim("size{% if varying[1:] %}{{ axis }}{% endif %}", max=<LARGEST>){% if not loop.last %}, {% endif %}{% endfor -%} }
      {% endif %}
      program = torch.export.export(model, example_inputs, dynamic_shapes=tuple(shapes))
      ```
  - when: not is_image
    do: Memory is planned for the maximum, whatever you pass, and attention grows with its square. If that is too much, pad or cut the input to the exported size.

more: |
  {% if not permuted %}For a dynamic dimension, always set `max`. With `Dim.AUTO` or no maximum, lowering fails or takes the example's size as the limit.{% endif %}

ask: |
  **The runtime refused an input's shape.** A model takes only the shapes of the example inputs that it was exported with, unless the export declared `dynamic_shapes`, and then only up to their maximum. So scale or pad the input to the example's shape, or export again with that dimension dynamic. If the shapes already agree, which shape does the call pass, and which did the export use?

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/portable_type/tensor_impl.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-export.md#supporting-varying-input-sizes-dynamic-shapes

examples:
  match:
    - text: "[tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, 16), but received (1, 40)."
      facts: {dimension: 1, exported: 16, given: 40}
      says: ['{1: Dim("size", max=<LARGEST>)}', at least 40, planned for the maximum]
    - text: |
        ep = export(net, (tokens, mask))
        03-02 10:00:00.120: I/ETLOG(512): Attempted to resize a static tensor to a new shape at dimension 1 old_size: 64 new_size: 9
        03-02 10:00:00.120: I/ETLOG(512): Error setting input 1: 0x10
      facts: {input: 1, exported: 64, given: 9}
      says: [at least 64, "shapes[1]", mask]
    - text: "Attempted to resize a static tensor. Expected shape (1, 3, 224, 224), but received (1, 3, 480, 640)."
      says: [224 by 224, 'Dim("height", min=224, max=<LARGEST_2>)']
    - text: "Attempted to resize a static tensor. Expected shape (1, 3, 320, 320), but received (1, 3, 240, 320)."
      says: [320 by 320]
    - text: "Attempted to resize a static tensor. Expected shape (1, 3, 96, 96), but received (1, 96, 96, 3)."
      says: [Transpose]
    - text: "Attempted to resize a static tensor. Expected shape (1, 1), but received (1, 12)."
      says: [needs 2 or more]
    - text: |
        E 00:00:00.41 executorch:tensor_impl.cpp:95] Attempted to resize a static tensor
        E 00:00:00.41 executorch:method.cpp:803] Error setting input 2: 0x10
      says: ["shapes[2]"]
    - "Why can the runtime not resize a static tensor when my clip is shorter?"
    - text: "Expected shape (1, 20), but received (1, 7)."
      facts: {exported: 20, given: 7}
    - text: "I run it with the same tensor that I exported with, and get: Attempted to resize a static tensor"
      basis: likely
      says: [bug in ExecuTorch itself]
    - text: |
        ```
        out = module.forward(EValue.from(clip));
        ```
        E/ExecuTorch(51): Attempted to resize a static tensor
      basis: certain
    - text: |
        [tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, 3, 96, 96), but received (1, 96, 96, 3).
        [method.cpp:1243] Error resizing tensor at input 0
        RuntimeError: method->set_inputs() for method 'forward' failed with error 0x10
      basis: certain
      says: ["permute(0, 3, 1, 2)"]
    - text: |
        Lowered with QnnPartitioner.
        [tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, 64), but received (1, 20).
        [method.cpp:1243] Error resizing tensor at input 0
      basis: certain
      says: [compiles for fixed shapes]
      never: ["Dim("]
    - text: |
        executorch==1.0.0
        [tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, 3, 224, 224), but received (1, 3, 480, 640).
        [method.cpp:1243] Error resizing tensor at input 0
      basis: certain
      says: [example of the size]
      never: ["Dim("]
    - text: |
        ```
        $ ./llama_main --model_path net.pte
        [tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, 1), but received (1, 9).
        [method.cpp:1243] Error resizing tensor at input 0
        ```
      basis: likely
      says: ["--disable_dynamic_shape"]
    - text: |
        ```
        $ ./llama_main --model_path net.pte
        [tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, 64), but received (1, 9).
        [method.cpp:1243] Error resizing tensor at input 0
        ```
      basis: likely
      says: [makes the inputs itself]
      never: ["Dim("]
    - text: |
        ```
        $ yolo export model=yolo11n.pt format='executorch'
        ```
        [tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, 3, 640, 640), but received (1, 3, 480, 640).
        [method.cpp:1243] Error resizing tensor at input 0
      basis: certain
      says: ["640 by 640"]
      never: ["Dim("]
    - text: "E ExecuTorch: Attempted to resize a static tensor. Expected shape (1, 16), but received (1, 23).\nE ExecuTorch: Error resizing tensor at input 0"
      basis: certain
  ask:
    - text: "[method.cpp:825] Error setting input 0: 0x10"
      says: [which shape]
  no_match:
    - "[method.cpp:1243] Error resizing tensor at input 0"
    - "Attempted to resize a bounded tensor with a maximum capacity of 8 elements to 9 elements."
    - |
      [tensor_impl.cpp:105] Attempted to resize a static tensor. Expected shape (1, 8, 4, 4), but received (1, 8, 5, 5).
      [XNNExecutor.cpp:239] Failed to resize output tensor for XNNExecutor
    - |
      [tensor_impl.cpp:105] Attempted to resize a static tensor. Expected shape (4), but received (5).
      [op_arange.cpp:41] Check fai
    - "[tensor_impl.cpp:93] Attempted to resize a static tensor\n[et_copy_index.cpp:101] In function et_copy_index(), assert failed: err == Error::Ok"
