id: external-weights-invalid
title: The .ptd weight file is damaged, or from another export
kind: usage
area: runtime
drilled: true
statuses: [0x24]
outranks: [method-not-found]
basis:
  # The exporter may write a header, a layout or a key wrongly. A short file is a bad copy, unless
  # it comes straight from the export that the report shows.
  certain: size and report.platform in ["android", "ios"]

patterns:
  - 'Expected (?P<needed>\d+) from flat_tensor header, received (?P<size>\d+)'
  - 'File \S+\.ptd: offset \d+ \+ size \d+ > file_size_ (?P<size>\d+)'
  - "FlatTensor identifier '.*!= expected|Failed to parse FlatTensor header|No FlatTensorHeader found|Flat tensor header may be corrupt|[Mm]alformed PTD file"
  - match: '(?:Sizes|Dim order) mismatch\. Expected -?\d+, got -?\d+ for (?:size|dim) at index|tensor_parser\w*\.cpp:\d+\] (?:Scalar type|Dim) mismatch\. Expected'
    facts: {variant: other}
  - match: 'Duplicate key (?P<key>\S+) in named data maps'
    facts: {variant: twice}

cause: |
  {% if variant == "other" %}
  The `.ptd` weight file does not belong to this `.pte`.
  A tensor in it has another shape, dtype or layout than the program expects.
  {% elif variant == "twice" %}
  Two of the `.ptd` weight files hold the same tensor, {{ key }}.
  {% else %}
  The weight file is cut short, damaged, or no `.ptd`.
  {% if size %}
  It has {{ size }} bytes{% if needed %} of {{ needed }}{% endif %}.
  {% endif %}
  {% endif %}

steps:
  - when: variant == "twice"
    do: Pass each file once, and tag each weight for one file only at export. With adapters, pass the shared weights and one adapter's file.
    last: true
  - when: size or owner.export in ["project", "library"]
    do: Copy or download the `.pte` and the `.ptd` of one export again, and compare `sha256sum` on both sides.
  - when: owner.export not in ["project", "library"]
    do: |
      Write both files from one export, and copy both again:

      ```python
      with open("model.pte", "wb") as file:
          executorch_program.write_to_file(file)
      executorch_program.write_tensor_data_to_file(".")
      ```
  - do: Pass the `.pte` first and the `.ptd` second, and export with the runtime's version, since the `.ptd` format has changed between releases.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/flat_tensor/flat_tensor_data_map.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/tensor_parser_exec_aten.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/ptd-file-format.md

examples:
  match:
    - text: "File size is too small; file may be corrupted or truncated. Expected 9000 from flat_tensor header, received 512 from data loader"
      facts: {needed: 9000, size: 512}
    - "FlatTensor identifier 'junk' != expected 'FT01'"
    - "File net.ptd: offset 128 + size 900 > file_size_ 512"
    - text: "[tensor_parser_exec_aten.cpp:140] Sizes mismatch. Expected 8, got 16 for size at index 0."
      says: [does not belong]
    - text: "Duplicate key fc.weight in named data maps at index 0 and 1"
      says: [each file once]
    - text: "06-01 08:00:00.001 E/ExecuTorch(77): File /data/local/tmp/net.ptd: offset 128 + size 9000 > file_size_ 4096"
      basis: certain
      says: [sha256sum]
    - text: "[tensor_parser_exec_aten.cpp:140] Dim order mismatch. Expected 1, got 2 for dim at index 1."
      basis: likely
  no_match:
    - "Program identifier 'FT01' != expected 'ET12'"
