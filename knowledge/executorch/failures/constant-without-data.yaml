id: constant-without-data
title: A tensor that is made inside forward has no data to save
kind: limitation
area: export
outranks: [export-graph-break]

patterns:
  - match: 'Cannot access data pointer of Tensor|Accessing the data pointer of FakeTensor'
    with: ['exir[/\\]emit[/\\]_emitter\.py|lifted_tensor_\d']

clues:
  ultralytics: ['(?i)\byolo|ultralytics']
  made_in_forward: ['def forward\(.*\n(?:.*\n){0,12}.*(?:torch\.\w*Tensor\(|\bself\.\w+ = )']

project_fault: owner.export == "project" or owner.frame == "project"

basis:
  # A pass of ExecuTorch can leave such a constant too.
  certain: made_in_forward or (ultralytics and owner.export == "reporter")

cause: |
  A constant of the model has a shape but no data, so it cannot be written to the `.pte`.
  That happens to a tensor which is made or cached while `forward` is traced. The message's advice on custom kernels does not apply.

steps:
  - when: ultralytics
    do: YOLO's head builds its anchors on the first call. Run the model once on the example input before you export, so that they are real tensors.
  - do: Make such tensors in `__init__`, with `register_buffer`, and only read them in `forward`. Look for `torch.FloatTensor(...)`, `torch.Tensor(...)`, and assignments to `self` there.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/emit/_emitter.py

examples:
  match:
    - "  File \"executorch/exir/emit/_emitter.py\", line 378, in _save\n    spec.storage.data_ptr()\nRuntimeError: Cannot access data pointer of Tensor (e.g. FakeTensor, FunctionalTensor)."
    - text: "net = YOLO('yolo11n.pt').model\nRuntimeError: Cannot access data pointer of Tensor\nWhile executing %c_model_lifted_tensor_0"
      says: [anchors]
    - text: |
        ```
        def forward(self, x):
            return x - torch.FloatTensor([0.5])
        ```
        RuntimeError: Cannot access data pointer of Tensor
        While executing %c_lifted_tensor_0
      basis: certain
    - text: "RuntimeError: Cannot access data pointer of Tensor\nWhile executing %c_lifted_tensor_0"
      basis: likely
  no_match:
    - "RuntimeError: Cannot access data pointer of Tensor (e.g. FakeTensor, FunctionalTensor)."
