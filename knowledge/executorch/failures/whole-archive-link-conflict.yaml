id: whole-archive-link-conflict
title: One library is linked both whole and plainly
kind: bug
area: build
patterns:
  - match: 'Impossible to link target ''(?P<target>[\w.-]+)'' because the link item ''(?P<library>[\w.:-]+)'''
    with: ['feature ''WHOLE_ARCHIVE''']
cause: |
  CMake was told to link one library both with `WHOLE_ARCHIVE` and without it.
  {% if library %}The library is {{ library }}, in the target {{ target }}.{% endif %}
fix: |
  {% if target == "llama_main" and library == "custom_ops" %}
  update the checkout: the Llama example stopped linking it that way in April 2025. Or, at the end of its `CMakeLists.txt`, try:
  {% else %}
  link it in one way only. Where a dependency adds the plain link, try overriding both:
  {% endif %}

  ```cmake
  set_property(TARGET {% if target %}{{ target }} PROPERTY LINK_LIBRARY_OVERRIDE_{{ library }}{% else %}my_app PROPERTY LINK_LIBRARY_OVERRIDE_my_library{% endif %} WHOLE_ARCHIVE)
  ```
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/CMakeLists.txt
examples:
  match:
    - text: "  Impossible to link target 'my_app' because the link item 'portable_ops_lib',\n  specified without any feature or 'DEFAULT' feature, has already occurred\n  with the feature 'WHOLE_ARCHIVE', which is not allowed."
      says: ["LINK_LIBRARY_OVERRIDE_portable_ops_lib"]
  no_match:
    - 'target_link_libraries(my_app "$<LINK_LIBRARY:WHOLE_ARCHIVE,custom_ops>")'
