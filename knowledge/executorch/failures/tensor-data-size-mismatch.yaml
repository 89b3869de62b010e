id: tensor-data-size-mismatch
title: A tensor's data does not fill its shape
kind: usage
area: runtime
drilled: true
basis:
  # A runner, a demo app or a wrapper may make the tensor itself. A file of inputs is the
  # reporter's.
  certain: owner.call == "reporter" or (gives_files and needed)

patterns:
  - 'Inconsistent data capacity:[ ]*(?P<given>\d+) and shape number elements:[ ]*(?P<needed>\d+)(?: shape:[ ]*(?P<shape>\[[\d, ]*\]))?'
  - 'Tensor dimensions\(elements number:[ ]*(?P<needed>\d+).*inconsistent with buffer capacity'
  - match: '(?:Data size \((?P<given>\d+)\) does not match tensor size \(|input size \((?P<given>\d+)\) and tensor size \()(?P<needed>\d+)\)'
    facts: {unit: bytes}
  - 'Data size (?:does not match tensor size|is smaller than required by sizes)|Number of scalars does not match the shape'

clues:
  of_an_output: ['Tensor\.nativeNewTensor\(']
  gives_files: ['--inputs[ =]\S']
  pickled: ['\b(?P<value>torch|np|numpy)\.save\(']

placeholders:
  COUNT: the number of values that the shape needs{% if needed and not unit %}, here {{ needed }}{% endif %}

# The Java binding makes the outputs' tensors itself.
project_fault: of_an_output

cause: |
  The data for a tensor is not as long as its shape says.
  {% if given %}
  The shape{% if shape %} {{ shape }}{% endif %} needs {{ needed }} {% if unit %}bytes{% else %}values{% endif %}, and the data has {{ given }}.
  {% endif %}

steps:
  - when: owner.call == "project" and report.setting in ["runner", "adb-shell"]
    do: Give the runner input files of exactly the size that the model takes{% if needed %}, here {{ needed }} {% if unit %}bytes{% else %}values{% endif %}{% endif %}. Each holds the raw values in the model's dtype, with no header{% if pickled %}, and that `save` call adds one{% endif %}. Write them with `x.contiguous().numpy().tofile(path)`.
    last: true
  - when: given and given | int * 3 == needed | int * 4
    do: The data is a third too long, as an image is when it still has its alpha channel. Copy only red, green and blue.
    last: true
  - when: given and (given | int == needed | int * 4 or given | int * 4 == needed | int)
    do: The two differ by a factor of four, so look for bytes that are counted as 32-bit floats, or the other way round.
    last: true
  - when: report.setting == "cpp"
    do: |
      Scale an image to the model's size before you copy it, and cut or pad a sequence:

      ```cpp
      data.resize(<COUNT>);
      ```
    last: true
  - do: Give exactly as many values as all the dimensions multiplied. Scale an image, or pad a sequence, to the model's size before you copy it. A buffer counts with its whole capacity, not the part that you filled.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/android/executorch_android/src/main/java/org/pytorch/executorch/Tensor.kt
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/tensor/tensor_ptr.cpp

examples:
  match:
    - text: "java.lang.IllegalArgumentException: Inconsistent data capacity:4096 and shape number elements:3072 shape:[1, 3, 32, 32]"
      facts: {given: 4096, needed: 3072}
      says: [alpha channel]
    - text: "Data size (100) does not match tensor size (400)."
      says: [400 bytes, factor of four]
    - "assert failed: Data size is smaller than required by sizes and scalar type."
    - "java.lang.IllegalArgumentException: Tensor dimensions(elements number: 12 inconsistent with buffer capacity(4)]"
    - text: |
        ```
        auto input = make_tensor_ptr({1, 3, 8, 8}, data);
        ```
        assert failed: Data size does not match tensor size.
      basis: certain
      says: [data.resize]
    - text: |
        ```
        $ ./executor_runner --model_path net.pte --inputs x.npy
        [inputs.cpp:90] input size (896) and tensor size (768) mismatch!
        ```
      basis: certain
      says: [no header]
    - text: "I wrote the file with `np.save(\"x.bin\", x)`.\n```\n$ ./executor_runner --model_path m.pte --inputs x.bin\ninput size (4224) and tensor size (4096) mismatch!\n```"
      basis: certain
      says: ["tofile", "adds one"]
    - text: "The demo app stops with:\n```\njava.lang.IllegalArgumentException: Inconsistent data capacity:100 and shape number elements:150528\n```"
      basis: likely
  no_match:
    - "Attempted to resize a static tensor. Expected shape (1, 3), but received (1, 4)."
