id: qnn-operator-unsupported
title: QNN does not accept an operator
kind: limitation
area: backend

basis:
  # What an old chip cannot do is fixed. Other refusals are mostly gaps in the backend, which its
  # examples meet too.
  certain: own_export and not (skips or accuracy) and (needs or reason in ["fp16", "builder"])

patterns:
  - match: 'KeyError: ''(?P<operator>(?:aten|llama|prims|quantized_decomposed|torchvision)\.\w+\.\w+)'''
    with: ['qnn_partitioner\.py|node_visitors\[|QNN Partitioner|QnnPartitioner|--qnn\b|\bQNN\b']
    facts: {reason: builder}
  - match: '(?P<operator>(?:aten|llama|prims|quantized_decomposed)\.\w+\.\w+) is not supported in Qnn Delegate'
    facts: {reason: builder}
  - 'has incorrect Value (?P<has>[678]\d), expected >= (?P<needs>[678]\d)'
  - match: 'SocModel doesn''t support FP16'
    facts: {reason: fp16}
  - match: '"(?P<node>\w+)" generated: could not create op'
    facts: {stage: compile}
  - match: 'could not create op: (?P<kernel_name>q::[\w.*]+)'
    facts: {stage: compile}
  # A refused operator only stays on the CPU, so this is not the cause of some other failure.
  - match: 'Failed to validate op (?P<node>\w+) with error'
    unless: &other_failure
      - 'Traceback \(most recent|Failed to finalize|Can''t create context|Request feature|Segmentation fault|Graph execution failed'
  - match: 'QnnBackend_validateOpConfig failed|Qnn Backend op validation failed'
    unless: *other_failure
  - match: 'Failed to validate op (?P<node>\w+) with error'
    weak: true

details:
  - 'Failed to validate op (?P<node>\w+) with error'

clues:
  rank: ['has incorrect Rank (?P<value>[6-9])']
  accuracy: ['(?i)\b(?:accuracy|perplexity|gibberish|garbage|(?:wrong|incorrect) (?:output|result)s?)\b']
  skips: &skips ['skip_node_(?:id|op)_set ?= ?[{\[]|--skip_delegate_node_']
  qnn_lowering: ['to_edge_transform_and_lower_to_qnn']
  qnn_example: ['examples[./]qualcomm[./](?:oss_)?scripts[./](?P<value>\w+)']

let:
  foreign_export: (owner.export or owner.frame) in ["project", "library"]
  own_export: (owner.export or owner.frame) == "reporter"
  # An operator that only fails validation is on the CPU already.
  can_skip: reason == "builder" or needs or stage

placeholders:
  OPERATOR: the operator's name as the partitioner logs it, such as `aten.erf.default`

cause: |
  {% if reason == "builder" %}
  ExecuTorch's QNN backend has no builder for {{ operator }}.
  {% elif reason == "fp16" %}
  This chip's Hexagon processor cannot run floating-point operators.
  {% else %}
  QNN rejects {% if node or kernel_name %}{{ node or kernel_name }}{% else %}an operator{% endif %} with these data types or shapes on this chip.
  {% if needs %}As quantized, it needs Hexagon V{{ needs }} or later, and the target is V{{ has }}.{% elif rank %}A tensor has rank {{ rank }}, and QNN takes at most 5.{% endif %}
  {% endif %}

steps:
  - when: accuracy and not (reason or stage)
    do: If the export finishes and the complaint is wrong results, look at the quantization and its calibration instead. A refused operator only runs on the CPU.
  - when: reason == "fp16"
    do: '{% if foreign_export %}Export a quantized model, and leave out any float16 option of the exporter.{% else %}Quantize the whole model with `QnnQuantizer`, and pass `use_fp16=False` to `generate_htp_compiler_spec`.{% endif %}'
    last: true
  - when: needs
    do: '{% if foreign_export %}Choose 8-bit quantization (`8a8w`), if the exporter offers it{% else %}Quantize that operator''s weights to 8 bits, or the whole model as `QuantDtype.use_8a8w`{% endif %}. Before V73 there is no layer norm with 16-bit weights, no matmul with a 16-bit second input, and no block-wise quantization.'
  - when: rank and not (needs or reason or foreign_export)
    do: Keep the model's tensors to rank 5, by merging dimensions around that reshape or permute. Try the newest release first, since its passes rewrite more such cases.
  - when: can_skip and foreign_export and qnn_example and qnn_example != "llama"
    tried: *skips
    do: Leave it on the CPU, at some cost in speed, by passing `{% if node and not operator %}--skip_delegate_node_ids {{ node }}{% else %}--skip_delegate_node_ops {{ operator or "<OPERATOR>" }}{% endif %}` to the script.
  - when: can_skip and not foreign_export
    tried: *skips
    do: |
      Leave it on the CPU, at some cost in speed{% if report.version is not before "0.7.0" %}. `to_edge_transform_and_lower_to_qnn` takes the same argument{% endif %}:

      ```python
      {% if node and not operator %}
      QnnPartitioner(compiler_specs, skip_node_id_set={"{{ node }}"})
      {% else %}
      QnnPartitioner(compiler_specs, skip_node_op_set={"{{ operator or '<OPERATOR>' }}"})
      {% endif %}
      ```
  - when: reason == "builder" and not (qnn_lowering or foreign_export)
    do: Lower with `to_edge_transform_and_lower_to_qnn` (0.7 or later). Its passes rewrite many operators that have no builder.
  - when: not (needs or rank or reason or foreign_export)
    do: Read the lines just before this one, which name the refused type or shape, and change that in the model or its quantization.
  - when: reason == "builder" or (foreign_export and not needs)
    do: Try the newest release, with the QNN SDK that its docs name. Each one takes more operators.

more: |
  {% if not reason %}An operator that fails validation falls back to the CPU by itself, so the export may still finish. Each fallback splits the graph and costs time.{% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/qualcomm/partition/qnn_partitioner.py
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/qnn/soc-compatibility.md

examples:
  match:
    - text: |
        File "/opt/executorch/backends/qualcomm/partition/qnn_partitioner.py", line 77, in is_node_supported
          op_wrapper = self.node_visitors[node.target.__name__].define_node(
        KeyError: 'aten.erf.default'
      says: ['skip_node_op_set={"aten.erf.default"}']
    - text: |
        [ERROR] [Qnn ExecuTorch]: QnnDsp <E> [4294967295] has incorrect Value 69, expected >= 73.
        [ERROR] [Qnn ExecuTorch]: QnnDsp <E> Failed to validate op aten_matmul_default_3 with error 0xc26
      basis: likely
      says: [V73, V69, aten_matmul_default_3]
    - "RuntimeError: For aten_flip_default, call_function:aten.flip.default is not supported in Qnn Delegate"
    - text: "[ERROR] [Qnn ExecuTorch]: graph_prepare.cc:210:ERROR:could not create op: q::Gather"
      basis: likely
    - "[ERROR] [Qnn ExecuTorch]:  <E> The SocModel doesn't support FP16"
    - 'graph_prepare.cc:1377:ERROR:Op 0x1b preparation failed; "aten_gather_default_2" generated: could not create op'
    - text: "[ERROR] [Qnn ExecuTorch]:  <E> [4294967295] has incorrect Rank 7.\n[ERROR] [Qnn ExecuTorch]:  <E> QnnBackend_validateOpConfig failed 3110"
      says: [rank 7, merging dimensions]
    - text: |
        The model runs, but its accuracy is poor. The export printed:
        [ERROR] [Qnn ExecuTorch]:  <E> Failed to validate op aten_add_tensor with error 0xc26
      basis: likely
      says: [only runs on the CPU]
      never: [skip_node]
    - text: |
        ```python
        edge = to_edge_transform_and_lower_to_qnn(model, inputs, specs)
        ```
        RuntimeError: For aten_flip_default, call_function:aten.flip.default is not supported in Qnn Delegate
      basis: certain
      never: [Lower with]
    - text: |
        ```python
        edge = to_edge_transform_and_lower_to_qnn(model, inputs, specs, skip_node_op_set={"aten.flip.default"})
        ```
        RuntimeError: For aten_flip_default, call_function:aten.flip.default is not supported in Qnn Delegate
      basis: likely
      never: [Leave it on the CPU]
    - text: "```\npython -m examples.qualcomm.scripts.mobilenet_v3 -b build\nRuntimeError: aten.flip.default is not supported in Qnn Delegate\n```"
      basis: likely
      says: [--skip_delegate_node_ops aten.flip.default]
      never: [QnnPartitioner]
    - text: "```\npython -m examples.qualcomm.scripts.mobilenet_v3 --skip_delegate_node_ops aten.flip.default\nRuntimeError: aten.flip.default is not supported in Qnn Delegate\n```"
      never: [Leave it on the CPU]
  no_match:
    - "[QNN Partitioner Op Support]: aten.erf.default | False"
    - "KeyError: 'aten.erf.default'"
    - |
      [ERROR] [Qnn ExecuTorch]:  <E> Failed to validate op aten_add_tensor with error 0xc26
      Traceback (most recent call last):
      OSError: [Errno 28] No space left on device
