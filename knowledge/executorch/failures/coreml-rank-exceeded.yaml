id: coreml-rank-exceeded
title: A tensor has more than five dimensions, which Core ML refuses
kind: limitation
area: backend

# The project's own models and passes make such tensors too.
basis:
  certain: layer and own_export and not skips

patterns:
  - 'only supports tensors with rank <= 5\. Layer "(?P<layer>[\w.]+)", with type "(?P<operation>\w+)", outputs a rank (?P<rank>\d+)'
  - 'Core ?ML only supports tensors? (?:with )?rank <= ?5'
  - match: '(?i)\brank (?:> ?5|>= ?6|(?:greater|higher|more) than (?:5|five)|above (?:5|five))\b'
    with: ['(?i)core ?ml.*(?:fail|error|reject|not support|n''t support)|(?:fail|error).*core ?ml']

clues:
  skips: &skips ['skip_ops_for_coreml_delegation[ ]?=']

let:
  # The layer aten_repeat_default_2_cast_fp16 comes from aten.repeat.default.
  skipped: >-
    "aten." ~ layer[5:].split("_default")[0] ~ ".default" if layer is matching "^aten_\\w+_default" else none
  foreign_export: (owner.export or owner.frame) in ["project", "library"]
  own_export: (owner.export or owner.frame) == "reporter"

cause: |
  Core ML takes tensors of at most five dimensions, and this model makes a larger one.
  {% if layer %}The {{ operation }} layer {{ layer }} has rank {{ rank }}.{% endif %}

steps:
  - when: skipped and skipped is not matching "view|permute|squeeze" and not foreign_export
    tried: *skips
    do: |
      Leave the operator that makes it on the CPU, and lower with this partitioner:

      ```python
      partitioner = CoreMLPartitioner(skip_ops_for_coreml_delegation=["{{ skipped }}"])
      ```
  - do: |
      {% if foreign_export %}If the model is your own, rewrite{% else %}Rewrite{% endif %} that step so that no tensor has more than five dimensions, even between two reshapes. Merge the batch with a neighbouring dimension, or drop those of size 1.

sources:
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/coreml/overview.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/apple/coreml/partition/coreml_partitioner.py

examples:
  match:
    - text: 'ValueError: Core ML only supports tensors with rank <= 5. Layer "aten_view_copy_default_4_cast_fp16", with type "reshape", outputs a rank 7 tensor.'
      basis: likely
      facts: {rank: 7, operation: reshape}
    - "NotImplementedError: Core ML only supports tensor rank <= 5."
    - "Lowering to Core ML fails for tensors of rank greater than 5"
    - text: |
        ```python
        edge = to_edge_transform_and_lower(program, partitioner=[CoreMLPartitioner()])
        ```
        ValueError: Core ML only supports tensors with rank <= 5. Layer "aten_repeat_default_cast_fp16", with type "tile", outputs a rank 6 tensor.
      basis: certain
      says: [aten.repeat.default]
    - text: |
        ```python
        partitioner = CoreMLPartitioner(skip_ops_for_coreml_delegation=["aten.repeat.default"])
        ```
        ValueError: Core ML only supports tensors with rank <= 5. Layer "aten_repeat_default_cast_fp16", with type "tile", outputs a rank 6 tensor.
      never: [Leave the operator]
  no_match:
    - "Vulkan fails for tensors of rank > 5"
