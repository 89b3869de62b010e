id: buck2-failure
title: buck2 fails
kind: limitation
area: build

patterns:
  - match: 'provided buck2 binary .*reports version|ExecuTorch needs version "|Error (?:parsing|evaluating module): `prelude//'
    facts: {problem: version}
  - match: 'running in a stale working directory|Error validating working directory|Failed to stat `\S*buck-out|Failed to connect to buck daemon|Error initializing DaemonStateData|(?i:buck2? daemon (?:startup )?failed)'
    facts: {problem: daemon}
  - match: 'buck2 is not allowed to run as root'
    facts: {problem: root}
  - match: 'Error creating cell resolver'
    facts: {problem: path}
  - match: 'Buck2 binary must be downloaded manually|buck2: (?:command )?not found|command not found: buck2|No such file or directory: ''[^''\n]*buck2'''
    facts: {problem: version}
  - match: 'buck2[\w-]*: (?:\S+ version `GLIBC|cannot execute binary file)|Exec format error: ''\S*buck2'
    facts: {problem: binary}
  - match: 'invalid linker name in argument ''-fuse-ld=lld'
    with: [buck2]
    facts: {problem: linker}
  - 'Command failed: \S*buck2\S* cquery|Spawning executable `[^`\n]+` failed|From load at implicit location'
  - 'Failed to (?:resolve buck2|query buck for sources)|Error while generating \S*executorch_srcs\.cmake|executorch: source list generation failed'
  - 'buck2[^''\s]*'', ''cquery''.*returned non-zero|Error (?:looking up configured node|evaluating build file:|running analysis for|loading targets in package) `?(?:root|prelude|shim\w*)//'
  - match: '(?i)\bbuck2?`? (?:(?:build|c?query) )?(?:fails|crashes|hangs)\b'
    # A compiler's own error says more.
    unless: ['\w: (?:fatal )?error: ']
    when: line is not matching "\\bCI\\b|\\bjob\\b"
  - 'Unknown target `[^`\n]+` from package `root//|(?i:unknown cell (?:alias|name)):? `'
  # A traceback that was cut before its last line.
  - 'buck_util\.py", line \d+, in run'

clues:
  by_hand: ['buck2 (?:build|run|test)\b|BUILD FAILED']
  passed_buck: ['-DBUCK2=|provided buck2 binary']
  daemon_stopped: &stopped ['pkill (?:-\w+ )?buck2|killall buck2']
  stale_folder: ['running in a stale working directory|Failed to stat `\S*buck-out']
  # git's own mark for a submodule that is not at the commit that the checkout pins.
  stale_submodules: ['modified:?[ ]+(?:\S+[ ])?\(new commits']

basis:
  # Only these faults have one fix. A daemon that fails in another way has many causes, the
  # project's among them.
  certain: problem in ("version", "root", "linker") or stale_folder or (stale_submodules and not (problem or by_hand))

cause: |
  The build stopped in buck2{% if not by_hand %}, which CMake runs to list the source files{% endif %}.
  {% if problem == "version" %}buck2 is absent, or not the release that this checkout pins.
  {% elif problem == "daemon" %}Its daemon is probably left over from an earlier build.
  {% elif problem == "root" %}It refuses to run as root when the home folder belongs to someone else.
  {% elif problem == "binary" %}The buck2 binary cannot run on this system.
  {% elif problem == "path" %}This has been seen when the checkout's path contains a dot.
  {% elif stale_submodules %}The submodules, from which buck2 reads its rules, are not at the commits that this checkout pins.{% endif %}

steps:
  - when: problem == "version" and passed_buck
    do: Leave out `-DBUCK2=...` and configure in an empty build folder, so that CMake downloads the right buck2. Its release date is in `.ci/docker/ci_commit_pins/buck2.txt`.
  - when: problem == "version" and not passed_buck
    do: Install the buck2 release whose date is in the checkout's `.ci/docker/ci_commit_pins/buck2.txt`, not the latest one. Bring the submodules up to date too, since buck2 reads its rules from one.
  - when: problem == "binary"
    do: Take the `musl` build for your CPU, from the buck2 release dated in `.ci/docker/ci_commit_pins/buck2.txt`, and pass it as `-DBUCK2=...`.
  - when: problem == "linker"
    do: It links with `lld`, which is not installed. On Debian or Ubuntu, run `sudo apt install lld`.
    last: true
  - when: problem == "root"
    do: Build without `sudo`, or in a container set `HOME=/root`.
  - when: problem == "path"
    do: Clone under a path with no dots in it.
  - when: problem == "daemon" or not (problem or by_hand)
    tried: *stopped
    do: |
      Stop the daemon and start clean, from the root of the checkout:

      ```sh
      {% if report.os == "windows" %}
      taskkill /F /IM "buck2*"
      git clean -xdf buck-out cmake-out pip-out
      {% else %}
      pkill buck2
      rm -rf buck-out cmake-out pip-out
      {% endif %}
      git submodule sync --recursive
      git submodule update --init --recursive
      ```
  - when: not by_hand and report.version is not since "1.0.0"
    do: Move to ExecuTorch 1.0 or later, where pip and CMake builds do not use buck2.
  - when: by_hand or report.version is since "1.0.0"
    do: Build with CMake instead, which needs no buck2 from 1.0 on.

sources:
  - https://github.com/pytorch/executorch/blob/v0.6.0/tools/cmake/resolve_buck.py
  - https://github.com/pytorch/executorch/blob/v0.6.0/tools/cmake/extract_sources.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md

examples:
  match:
    - text: "Command failed: Error validating working directory"
      basis: likely
      says: ["pkill buck2", left over]
    - text: 'The provided buck2 binary "buck2" reports version "abc"'
      basis: certain
      says: ["buck2.txt"]
    - text: "CMake Error at tools/cmake/Utils.cmake:109 (message):\n  executorch: source list generation failed"
    - text: "Error creating cell resolver"
    - text: "Error evaluating build file: `root//kernels/portable:TARGETS`"
      basis: likely
    - text: "buck2: /lib64/libm.so.6: version `GLIBC_2.29' not found"
      says: [musl]
    - text: "Unknown target `runner` from package `root//examples/portable`."
    - text: '  File "/src/executorch/build/buck_util.py", line 34, in run'
    - text: "Buck2 daemon failed to start"
    - text: "Command failed: buck2 is not allowed to run as root (unless home dir is owned by root)"
      says: [HOME=/root]
    - "bash: buck2: command not found"
    - "From load at implicit location"
    - "buck2 build fails on a fresh clone"
    - text: "buck2 build stops:\nclang: error: invalid linker name in argument '-fuse-ld=lld'"
      says: [install lld]
    - text: "```\n$ pkill buck2\n$ ./install_requirements.sh\nCommand failed: Error validating working directory\n```"
      basis: likely
      never: ["pkill"]
    - text: "```\n$ buck2 build //examples/portable:runner\nUnknown target `runner` from package `root//examples/portable`.\n```"
      says: ["with CMake instead"]
      never: ["pkill"]
    - text: "```\n$ git status\n  modified:   third-party/prelude (new commits)\n$ cmake -Bcmake-out .\n  executorch: source list generation failed\n```"
      basis: certain
      says: [not at the commits, git submodule update]
  no_match:
    - "My buck2 build fails:\nmain.cpp:3:1: error: unknown type name 'Foo'"
    - "-- Resolved buck2 as /src/executorch/buck2-bin/buck2\n-- Killing buck2 daemon"
    - "Could not connect to buck2 daemon (buck2 daemon is not running), starting a new one..."
