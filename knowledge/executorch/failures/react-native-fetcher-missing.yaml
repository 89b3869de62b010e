id: react-native-fetcher-missing
title: react-native-executorch has no resource fetcher
kind: usage
area: runtime
basis:
  # Where the app does give it one, the fault may be the library's.
  certain: in_an_effect or not initializes

patterns:
  - 'ResourceFetcher adapter is not initialized|ResourceFetcherAdapterNotInitialized'

clues:
  bare: ['(?i)\bbare (?:react|RN|workflow|app|project)|\bwithout expo\b|BareResourceFetcher']
  initializes: ['initExecutorch\(\{[ ]*resourceFetcher:[ ]*\w']
  in_an_effect: ['useEffect\([^;]*initExecutorch\(']

cause: |
  Since 0.8, react-native-executorch must be given a resource fetcher before it loads a model.

steps:
  - tried: ['initExecutorch\(\{[ ]*resourceFetcher:[ ]*\w']
    do: |
      Install one if you have none{% if not bare %} (this is for Expo; without it, take [the bare one](https://github.com/software-mansion/react-native-executorch/blob/v0.9.2/docs/docs/01-fundamentals/01-getting-started.md)){% endif %}, and build the app again:

      ```sh
      npm install {% if bare %}react-native-executorch-bare-resource-fetcher @dr.pogodin/react-native-fs @kesha-antonov/react-native-background-downloader{% else %}react-native-executorch-expo-resource-fetcher expo-file-system expo-asset{% endif +%}
      ```

      Installing it is not enough. Pass it to `initExecutorch`, at the top of the app's entry file:

      ```js
      import { initExecutorch } from 'react-native-executorch';
      import { {{ "Bare" if bare else "Expo" }}ResourceFetcher } from 'react-native-executorch-{{ "bare" if bare else "expo" }}-resource-fetcher';

      initExecutorch({ resourceFetcher: {{ "Bare" if bare else "Expo" }}ResourceFetcher });
      ```
  - do: Call `initExecutorch` outside every component. In a `useEffect` it can run after a hook has begun to load its model.

sources:
  - https://github.com/software-mansion/react-native-executorch/blob/v0.9.2/docs/docs/01-fundamentals/01-getting-started.md

examples:
  match:
    - text: "In a bare React Native app:\nError: ResourceFetcher adapter is not initialized."
      basis: certain
      says: [BareResourceFetcher]
      never: [expo-asset]
    - text: |
        ```
        initExecutorch({ resourceFetcher: ExpoResourceFetcher });
        ```
        Error: ResourceFetcher adapter is not initialized.
      basis: likely
      says: [outside every component]
      never: [npm install]
  no_match:
    - "How do I write my own ResourceFetcher adapter?"
