id: whole-archive-link-conflict
title: One library is linked both whole and plainly
kind: bug
area: build

patterns:
  - match: 'Impossible to link target ''(?P<target>[\w.-]+)'' because the link item ''(?P<library>[\w.:-]+)'''
    with: ['feature ''WHOLE_ARCHIVE''']

let:
  mended: target == "llama_main" and library == "custom_ops"

placeholders:
  TARGET: the target that CMake names
  LIBRARY: the link item that it names

project_fault: not mended and owner.build != "reporter" and target is matching "^(?:llama_main|llava_main|\\w*executor_runner|executorch_jni|portable_lib)$"

basis:
  # The project's own CMake files have had this conflict too.
  certain: mended or owner.build == "reporter"

cause: |
  CMake was told to link one library both with `WHOLE_ARCHIVE` and without it.
  {% if library %}The library is {{ library }}, in the target {{ target }}.{% endif %}

steps:
  - when: mended
    do: Update the checkout. This was a bug in the Llama example's CMake file, which was mended in April 2025.
  - when: not mended
    do: Link it in one way only. ExecuTorch's own kernel and backend targets already force a whole link, so name them plainly, without `$<LINK_LIBRARY:WHOLE_ARCHIVE,...>`.
  - do: |
      Override both ways of linking it, at the end of that `CMakeLists.txt`:

      ```cmake
      set_property(TARGET {{ target or "<TARGET>" }} PROPERTY LINK_LIBRARY_OVERRIDE_{{ library or "<LIBRARY>" }} WHOLE_ARCHIVE)
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/CMakeLists.txt

examples:
  match:
    - text: "  Impossible to link target 'my_app' because the link item 'portable_ops_lib',\n  specified without any feature or 'DEFAULT' feature, has already occurred\n  with the feature 'WHOLE_ARCHIVE', which is not allowed."
      basis: likely
      says: ["LINK_LIBRARY_OVERRIDE_portable_ops_lib"]
    - text: "  Impossible to link target 'llama_main' because the link item 'custom_ops',\n  specified without any feature or 'DEFAULT' feature, has already occurred\n  with the feature 'WHOLE_ARCHIVE', which is not allowed."
      basis: certain
      says: ["Update the checkout"]
    - text: "  Impossible to link target 'executorch_jni' because the link item 'custom_ops',\n  specified without any feature or 'DEFAULT' feature, has already occurred\n  with the feature 'WHOLE_ARCHIVE', which is not allowed."
      says: ["bug in ExecuTorch itself"]
  no_match:
    - 'target_link_libraries(my_app "$<LINK_LIBRARY:WHOLE_ARCHIVE,custom_ops>")'
