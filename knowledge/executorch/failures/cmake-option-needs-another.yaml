id: cmake-option-needs-another
title: A build option needs another one
kind: usage
area: build

patterns:
  - 'Use of ''(?P<option>EXECUTORCH_\w+)'' requires ''(?P<needed>EXECUTORCH_\w+)'''

clues:
  passed: ['(?P<value>-DEXECUTORCH_(?:\S+[\s\\]+-[DBG])*\S+)']

let:
  is_passed: option and ("-D" ~ option ~ "=") in (passed or "")
  is_named: needed and ("-D" ~ needed ~ "=") in (passed or "")

basis:
  # The project's own presets and scripts have left an option out too.
  certain: is_passed and not is_named

placeholders:
  OPTION: the second option that the error names

cause: |
  One of the build's options needs another, which is off.
  {% if option %}{{ option }} needs {{ needed }}.{% endif %}

steps:
  - do: |
      Add this to the `cmake` command that configures the build. It is a CMake option, so a variable of the shell does not set it:

      ```
      -D{{ needed or "<OPTION>" }}=ON
      ```

      CMake reports one missing option at a time, so it may then name another.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/tools/cmake/common/preset.cmake
  - https://github.com/pytorch/executorch/blob/v1.4.1/tools/cmake/preset/default.cmake

examples:
  match:
    - text: |
        ```
        $ cmake -DEXECUTORCH_BUILD_EXTENSION_MODULE=ON -Bout .
        CMake Error at tools/cmake/common/preset.cmake:122 (message):
          Use of 'EXECUTORCH_BUILD_EXTENSION_MODULE' requires
          'EXECUTORCH_BUILD_EXTENSION_DATA_LOADER'
        ```
      basis: certain
      says: ["-DEXECUTORCH_BUILD_EXTENSION_DATA_LOADER=ON"]
    - text: |
        ```
        $ cmake --preset llm
          Use of 'EXECUTORCH_BUILD_EXTENSION_MODULE' requires 'EXECUTORCH_BUILD_EXTENSION_FLAT_TENSOR'
        ```
      basis: likely
  no_match:
    - "message(FATAL_ERROR \"Use of '${ARG_IF_ON}' requires '${required}'\")"
