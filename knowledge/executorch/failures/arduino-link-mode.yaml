id: arduino-link-mode
title: An Arduino sketch is linked with all of its unused code
kind: usage
area: build

patterns:
  - match: 'Sketch too big|text section exceeds available space in board'
    with: ['(?i)\buno ?q\b']

clues:
  is_static: ['(?i)link[ _]mode\W{1,3}(?:to |is )?static|static link mode']

basis:
  # Linked statically, the sketch or its model really is too large.
  certain: not is_static

cause: |
  The sketch does not fit the UNO Q's flash.
  {% if not is_static %}In the board's default link mode, Dynamic, no unused code is dropped, and not even the library's examples fit.{% endif %}

steps:
  - when: not is_static
    do: Choose Tools > Link mode > Static, or pass `--fqbn arduino:zephyr:unoq:link_mode=static` to `arduino-cli`. The IDE keeps that choice for one sketch only, so set it again in each.
    last: true
  - do: Check that this very sketch has the static link mode, which the IDE resets in each. If so, use a smaller model or fewer operators.

sources:
  - https://github.com/pytorch/executorch/blob/856aacb2fb79c8dfb52d2a747e5483a514af79d6/examples/arduino/README.md

examples:
  match:
    - text: "On an Uno Q:\n```\nCompilation error: text section exceeds available space in board\n```"
      basis: certain
      says: [Link mode > Static]
    - text: "```\n$ arduino-cli compile --fqbn arduino:zephyr:unoq:link_mode=static Big\nSketch too big\n```"
      basis: likely
      says: [smaller model]
  no_match:
    - "On a Nano 33:\n```\nSketch too big\n```"
