id: submodules-out-of-date
title: Git submodules are missing or stale
kind: usage
area: build
outranks: [buck2-failure, cmake-compiler-not-found]

patterns:
  - '(?:unable to create file|cannot create directory at|cannot stat) .*third[-_]party/.*: Filename too long'
  - match: '(?P<submodule>(?:third[-_]party[/\\][\w.-]+|llm[/\\]tokenizers))[/\\]?[`''"]? does not (?:appear to )?contain (?:a )?CMakeLists\.txt'
    facts: {state: incomplete}
  - match: '(?P<submodule>third-party/[\w.-]+)/[\w./-]+"? does not (?:appear to )?contain (?:a )?CMakeLists\.txt'
    when: submodule != "third-party/executorch"
    facts: {state: incomplete}
  - 'add_subdirectory given source "[^"\n]*(?P<submodule>third[-_]party/[\w.-]+)[^"\n]*" which is not an existing directory'
  - match: 'Cannot find source file: \S*(?P<submodule>third-party/[\w.-]+)/'
    facts: {state: incomplete}
  - match: '(?:CMakeLists\.txt|LICENSE|BUCK) not found in \S*(?P<submodule>third-party/[\w-]+|llm/tokenizers)'
    facts: {state: incomplete}
  - match: '(?P<submodule>third-party/[\w-]+|llm/tokenizers)/?''? (?:is not installable|does not appear to be a Python project)'
    facts: {state: incomplete}
  - match: 'File not found: `(?:root//third-party/prelude/|prelude//)prelude\.bzl|does not exist as a member of package `\w+//[\w/]*third-party'
    facts: {state: incomplete}
  - match: 'into submodule path ''[^''\n]*?(?P<submodule>third-party/[\w.-]+)'' failed'
    facts: {fetch: failed}
  - match: 'Submodule update failed|Error updating submodules|Fetched in submodule path .*but it did not contain|Unable to (?:checkout|find current revision) .*in submodule path'
    facts: {fetch: failed}
  - match: '(?i)\bsubmodules? (?:are|is|were|was) (?:empty|out of date|outdated|not (?:initiali[sz]ed|checked out))'
    # Asking for a newer pin uses the same words.
    with: ['(?i)error|\bfail|\bcannot\b|\bcan''t\b']
    unless: ['(?i)\bbump']
  - match: '(?:include could not find (?:requested|load) file|Could not find toolchain file): "?\S*(?P<submodule>third-party/[\w.-]+)/'
    facts: {state: incomplete}
  - '(?i)(?P<submodule>third-party/[\w-]+)/?`? (?:folder |directory )?is (?:an )?empty'

clues:
  too_long: ['Filename too long']
  archive: ['(?i)\b(?:download\w*|unzip\w*|unpack\w*|extract\w*|from)\b[^\n]*\b(?:source|release|executorch\S*)\b[^\n]*(?:\bzip\b|tar\.gz|tarball|archive)|/executorch-(?:main|\d\.\d\.\d)/', 'fatal: not a git repository']
  updated: &updated ['git submodule update (?:--\w+ )*--recursive']

basis:
  # After a full update, or where the fetch itself fails, the project's pin or path may be wrong.
  certain: too_long or (archive and (state or fetch)) or (state and not (fetch or updated))

cause: |
  {% if too_long %}
  A path in a submodule is longer than git on Windows allows by default, so the checkout is incomplete.
  {% elif archive %}
  This copy of the source is no git checkout, so it lacks the submodules.
  {% elif fetch %}
  Git could not fetch a submodule, so the checkout is incomplete.
  {% else %}
  The checkout's git submodules are missing, or belong to another commit.
  {% endif %}
  {% if every.submodule %}Affected: {% for name in every.submodule[:4] %}{{ name }}{% if not loop.last %}, {% endif %}{% endfor %}.{% endif %}

steps:
  - when: too_long
    tried: ['core\.longpaths']
    do: |
      Allow long paths, and check the submodules out again:

      ```sh
      git config --global core.longpaths true
      git submodule update --init --recursive --force
      ```
  - when: too_long
    do: Clone into a short folder, such as `C:\src\executorch`.
    last: true
  - when: archive
    do: GitHub's source archives hold no submodules. Get the source with `git clone --recurse-submodules`, on another computer if this one cannot, and copy the folder over.
    last: true
  - tried: *updated
    do: |
      Fetch them all, nested ones included, in the root of the checkout (if you fetch only some on purpose, add the one that the error names). Then delete `cmake-out` and `pip-out`, and build again:

      ```sh
      git submodule sync --recursive
      git submodule update --init --recursive
      ```
  - when: fetch
    do: One unreachable host stops all the rest. Fetch only the submodules that you need, by adding their paths to the update command, or try a current release.
    last: true
  - do: An interrupted fetch can leave a submodule empty while git calls it current. `git submodule update --init --recursive --force` checks each out again, and discards changes inside them.
    folded: true

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/install_executorch.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md

examples:
  match:
    - text: "  The source directory\n\n    /src/executorch/extension/llm/tokenizers/third-party/re2\n\n  does not contain a CMakeLists.txt file."
      basis: certain
      facts: {submodule: third-party/re2}
    - text: 'CMake Error: The source directory "/src/executorch/third-party/flatcc" does not appear to contain CMakeLists.txt.'
    - text: "ERROR: Directory 'third-party/ao' is not installable. Neither 'setup.py' nor 'pyproject.toml' found."
    - text: "fatal: clone of 'https://example.org/driver' into submodule path '/src/executorch/backends/arm/third-party/driver' failed"
      basis: likely
      says: ["could not fetch"]
    - text: "/src/executorch/third-party/ao/torchao/csrc/cpu does not contain a CMakeLists.txt file."
    - text: "  Could not find toolchain file: /src/executorch/third-party/ios-cmake/ios.toolchain.cmake"
      facts: {submodule: third-party/ios-cmake}
    - text: "The build stops, and the `third-party/flatcc` folder is empty"
    - text: "CMake fails, and the submodules are empty"
    - 'add_subdirectory given source "third-party/gflags" which is not an existing directory.'
    - "Cannot find source file: /src/executorch/backends/xnnpack/third-party/XNNPACK/src/init.c"
    - "ERROR: CMakeLists.txt not found in /src/executorch/third-party/flatbuffers."
    - "File not found: `prelude//prelude.bzl`"
    - "ERROR: Submodule update failed."
    - text: "error: unable to create file third-party/ao/third_party/cutlass/docs/a.html: Filename too long"
      says: [core.longpaths]
    - text: "I downloaded the source as a zip.\nthird-party/gflags does not contain a CMakeLists.txt file."
      says: [git clone]
      never: [git submodule sync]
    - text: "```\n$ git submodule update --init --recursive\n$ cmake -B cmake-out\nthird-party/gflags does not contain a CMakeLists.txt file.\n```"
      basis: likely
      says: ["--force"]
      never: ["git submodule sync"]
    - text: "```\n$ git submodule update --init --recursive\nfatal: clone of 'https://example.org/driver' into submodule path '/src/executorch/backends/arm/third-party/driver' failed\n```"
      says: ["One unreachable host"]
      never: ["git submodule sync"]
    - text: "```\n$ git config --global core.longpaths true\n$ git submodule update --init\nerror: unable to create file third-party/ao/third_party/cutlass/docs/a.html: Filename too long\n```"
      says: ["short folder"]
      never: ["Allow long paths"]
    - text: "fatal: not a git repository (or any of the parent directories): .git\nERROR: Error updating submodules: Command '['git', 'submodule', 'sync']' returned non-zero exit status 128."
      basis: certain
      says: ["git clone"]
      never: ["git submodule update"]
  no_match:
    - 'CMake Error: The source directory "/src/app/build" does not appear to contain CMakeLists.txt.'
    - "Some required submodules are missing. Updating submodules...\nAll required submodules are present."
    - "The XNNPACK submodule is outdated. Could it be moved to a newer commit?"
