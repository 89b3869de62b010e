id: qnn-chip-unknown
title: The Qualcomm backend does not know the chip
kind: limitation
area: backend

basis:
  # A chip that no release has is a request to the project.
  certain: since and report.version is before(since)

patterns:
  - match: '(?:KeyError: ''|QcomChipset''? has no attribute ''|AttributeError: |unknown SoC model for QNN: )(?P<chip>(?:S[MAW]|QC[MS]|SXR|SSG|SAR)\d{4}[A-Z]?)\b'
    with: ['(?i)qnn|qualcomm|QcomChipset']

let:
  # The first release that has each of the chips that were added after 0.4.
  added: {SA8295: 0.5.0, SM8750: 0.6.0, SM8350: 1.1.0, SM8845: 1.1.0, SM8850: 1.1.0, QCM6490: 1.1.0, QCS9100: 1.1.0, SA8255: 1.1.0, SW6100: 1.1.0, SA8797: 1.2.0}
  since: added.get(chip or "")

# The release has the chip, so one of its tables or scripts has left it out.
project_fault: since and report.version is since(since)

cause: |
  This ExecuTorch has no entry for {% if chip %}the chip {{ chip }}{% else %}that chip{% endif %}.

steps:
  - when: since and report.version is not since(since)
    do: Use {{ since }} or later, which has it, with the QNN SDK named in its docs.
    last: true
  - do: If the newest release lacks it too, it has to be added to ExecuTorch. To try that in a checkout, add it to `QcomChipset` and its table in `backends/qualcomm/serialization/`, and to the maps in `backends/qualcomm/utils/utils.py`, then build the backend again. Its id, Hexagon version and VTCM size are in the QNN SDK's documentation.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/qualcomm/serialization/qc_schema.py

examples:
  match:
    - text: "In examples/qualcomm:\nKeyError: 'QCM6490'"
      basis: likely
      says: [1.1.0 or later]
    - text: "In examples/qualcomm:\nKeyError: 'SM7675'"
      basis: likely
      says: [QcomChipset]
    - text: "With executorch 1.2.0, in examples/qualcomm:\nKeyError: 'QCM6490'"
      says: [a bug in ExecuTorch]
    - text: |
        ```
        executorch==0.7.0
        ```
        ```
          File "examples/qualcomm/utils.py", line 90, in build_executorch_binary
        KeyError: 'QCM6490'
        ```
      basis: certain
  no_match:
    - "In examples/qualcomm:\nKeyError: 'aten.rand.default'"
