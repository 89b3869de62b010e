id: runtime-memory-exhausted
title: One of the runtime's memory pools is too small
kind: limitation
area: runtime
drilled: true
statuses: [0x21]
outranks: [method-not-found]
basis:
  # The bindings and the desktop runners size their own pools, and a wrong memory plan overruns
  # buffers of the right size.
  certain: >-
    (pool == "temp" and report.setting == "python" and report.version is before "1.0.0") or (pool ==
    "planned" and owner.call == "reporter" and report.setting != "python" and not
    sizes_from_program) or (pool != "planned" and (requested or pool) and (on_arm or (owner.call ==
    "reporter" and report.setting in ["embedded", "cpp"])))

patterns:
  - match: 'Failed to allocate (?:temp memory\. Bytes requested: |scratch buffer of )(?P<requested>\d+)|No temp allocator provided'
    facts: {pool: temp}
  - match: 'size_bytes \((?P<requested>\d+)\) >= allocator size \((?P<size>\d+)\)'
    facts: {pool: planned}
  # While a method runs, it draws only on the temporary allocator.
  - match: 'Memory allocation failed: (?P<requested>\d+)B requested'
    with: ['(?:CALL_DELEGATE execute|KernelCall) failed at instruction']
    facts: {pool: temp}
  - 'Memory allocation failed: (?P<requested>\d+)B requested(?: \(adjusted for alignment\), (?P<available>\d+)B available)?'
  - 'Could not allocate memory for (?:memory planned buffer|planned buffer|input buffers|input evalues)|allocate\(\) on zero-capacity allocator'
  - 'Failed to allocate (?:(?:values|input_set|external_constants|delegates|chains) array of size|instruction (?:kernels|arg lists) for chain) \d'
  # Where the heap backs the allocators, this status means that the device is out of memory.
  - status: 0x21
    with: ['executor_runner|MemoryAllocator|(?i:allocator_pool|cortex-m|ethos-?u|bare[- ]?metal)']
    unless: ['(?:[Mm]alloc|et_aligned_alloc).* failed']
  - match: '(?i)\b(?:no|empty|without(?: an?y?)?) temp(?:orary)?[\s_](?:memory|allocator)'
    with: ['(?i)(?:error|status):? 0x:?21\b']
    facts: {pool: temp}

details:
  - 'Memory allocation failed: (?P<requested>\d+)B requested \(adjusted for alignment\), (?P<available>\d+)B available'
  - '(?P<arm_runner>arm_executor_runner)\.cpp:'

clues:
  sizes_from_program: ['memory_planned_buffer_size']

let:
  on_arm: arm_runner or report.backend == "ethos-u"

# The bindings and the runners take the planned sizes from the program, so the plan is wrong.
project_fault: pool == "planned" and owner.call != "reporter" and report.setting in ["python", "runner"]

cause: |
  A fixed-size memory pool that the app gives the runtime is too small.
  {% if pool == "planned" %}
  A planned buffer has {{ size }} bytes, and a tensor of {{ requested }} does not fit in its place there.
  {% elif requested %}
  {% if pool == "temp" %}The temporary allocator{% else %}It{% endif %} was asked for {{ requested }} bytes{% if available %} with {{ available }} left{% endif %}.
  {% endif %}

steps:
  - when: pool == "planned"
    do: |
      Take the planned buffers' sizes from the program, as they change with every export:

      ```cpp
      auto meta = program->method_meta("forward");
      std::vector<std::vector<uint8_t>> storage;
      std::vector<Span<uint8_t>> buffers;
      for (size_t id = 0; id < meta->num_memory_planned_buffers(); ++id) {
        storage.emplace_back(meta->memory_planned_buffer_size(id).get());
        buffers.emplace_back(storage.back().data(), storage.back().size());
      }
      HierarchicalAllocator planned_memory({buffers.data(), buffers.size()});
      ```
    last: true
  - when: pool == "temp" and report.setting == "python"
    do: '{% if report.version is since "1.0.0" %}Try the newest release, since the Python bindings size this pool themselves.{% else %}Upgrade to 1.0.0 or later. The Python bindings before that give kernels no temporary memory.{% endif %}'
    last: true
  - when: pool == "temp" and on_arm
    do: Raise the Arm example runner's CMake variable `ET_ARM_BAREMETAL_{% if report.version is not before "0.7.0" %}SCRATCH_{% endif %}TEMP_ALLOCATOR_POOL_SIZE`{% if requested %} above {{ requested }}{% endif %}. In a runner of your own, it is the third argument of `MemoryManager`. The pool must fit the target's memory, and Corstone-300 has 2 MB of SRAM for it. Beyond that, use smaller inputs or a larger target.
    last: true
  - when: report.setting == "runner" and not on_arm and owner.call == "project"
    do: This example runner has pools of fixed sizes. Run the model with `Module` or from Python, which allocate as they need, or build the runner with a larger `{% if pool == "temp" %}temp{% else %}method{% endif %}_allocator_pool`.
    last: true
  - when: pool == "temp"
    do: Give `MemoryManager` a temporary allocator, its third argument{% if requested %}, of more than {{ requested }} bytes{% else %}, with room for the kernels' scratch data{% endif %}.
    last: true
  - when: report.setting in ["cpp", "unknown"] and not on_arm
    do: |
      Where there is a heap, use an allocator that grows as needed:

      ```cpp
      #include <executorch/extension/memory_allocator/malloc_memory_allocator.h>
      executorch::extension::MallocMemoryAllocator method_allocator;
      ```
  - do: Enlarge the pool behind the method allocator ({% if on_arm %}in the Arm example runner, the CMake variable `ET_ARM_BAREMETAL_METHOD_ALLOCATOR_POOL_SIZE`{% else %}`method_allocator_pool` in the example runners{% endif %}). The log shows only the request that failed, so {% if requested | default(0) | int > 10000 %}add more than those {{ requested }} bytes, and go on until no allocation fails{% else %}double the pool until no allocation fails{% endif %}.

more: |
  The runtime draws on three pools. The planned buffers hold tensors, and `MethodMeta` gives their exact sizes{% if program.planned_bytes %} ({{ program.planned_bytes }} bytes for your program){% endif %}. The method allocator holds the runtime's own structures and the delegates' state. The temporary allocator is scratch space for one kernel or delegate call.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/memory_allocator.h
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/portable/executor_runner/executor_runner.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/arm/executor_runner/CMakeLists.txt

examples:
  match:
    - text: "E executorch:memory_allocator.h:88] Memory allocation failed: 640B requested (adjusted for alignment), 12B available"
      facts: {requested: 640, available: 12}
      says: [method_allocator_pool]
    - text: "On Ethos-U55: Failed to allocate scratch buffer of 90000 bytes from temp_allocator"
      basis: certain
      says: [SCRATCH_TEMP_ALLOCATOR_POOL_SIZE]
    - text: "offset_bytes (512) + size_bytes (256) >= allocator size (600) for memory_id 0"
      says: [memory_planned_buffer_size]
    - text: "F executorch:arm_executor_runner.cpp:530] Could not allocate memory for memory planned buffer size 7000000"
      says: [ET_ARM_BAREMETAL_METHOD_ALLOCATOR_POOL_SIZE]
    - "executor_runner says: Loading of method forward failed with status 0x21"
    - "E executorch:method.cpp:470] Failed to allocate values array of size 900"
    - text: "From Python, execute fails with error 0x21: there is no temp allocator."
      says: [1.0.0]
    - text: |
        On a Cortex-M7:
        [memory_allocator.h:92] Memory allocation failed: 90000B requested (adjusted for alignment), 4096B available
        [method.cpp:1394] KernelCall failed at instruction 0:2 in operator aten::topk.values: 0x21
      basis: likely
      says: ["temporary allocator, its third argument"]
      never: [method allocator]
    - text: |
        ```
        $ ./executor_runner --model_path net.pte
        [memory_allocator.h:92] Memory allocation failed: 90000B requested (adjusted for alignment), 4096B available
        ```
      basis: likely
      says: [pools of fixed sizes]
  no_match:
    - "Setting up planned buffer 0, size 4096."
    - "java.lang.Exception: Execution of method forward failed with status 0x21"
