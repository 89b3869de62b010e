id: react-native-model-not-bundled
title: Metro does not bundle a model's file
kind: usage
area: build

patterns:
  - 'Unable to resolve (?:module )?["''`]?(?P<path>[\w./@-]+\.pte)\b'

clues:
  metro_told: &told ['assetExts\b.*pte']

basis:
  # A wrong path gives the same line.
  certain: not metro_told

cause: |
  {% if metro_told %}
  Metro cannot find the model's file.
  {% else %}
  Metro does not take a `.pte` file for an asset unless it is told to.
  {% endif %}

steps:
  - tried: *told
    do: |
      Add this to `metro.config.js`, where `config` is what `getDefaultConfig` returns, and start Metro again:

      ```js
      config.resolver.assetExts.push('pte', 'bin');
      ```
  - do: Check that the path is right from the file that requires it, and clear Metro's cache (`npx expo start -c`, or `npx react-native start --reset-cache`).

sources:
  - https://github.com/software-mansion/react-native-executorch/blob/v0.9.2/docs/docs/01-fundamentals/01-getting-started.md

examples:
  match:
    - text: 'error: Unable to resolve module ./assets/net.pte from /app/App.tsx:'
      basis: certain
    - text: "```js\nconfig.resolver.assetExts.push('pte');\n```\n```\nerror: Unable to resolve module ./assets/net.pte from /app/App.tsx:\n```"
      basis: likely
      never: ["metro.config.js"]
  no_match:
    - 'Unable to resolve "./logo.png" from "App.tsx"'
