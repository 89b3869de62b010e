id: react-native-version-unsupported
title: react-native-executorch does not fit the app's iOS or React Native version
kind: usage
area: build

patterns:
  - match: 'Specs satisfying the `react-native-executorch\b.*required a higher minimum deployment target'
    facts: {variant: ios}
  - match: 'react-native-executorch/\S+: fatal error: ''react/jni/CxxModuleWrapper\.h'' file not found'
    facts: {variant: header}

basis: certain

cause: |
  {% if variant == "header" %}
  This react-native-executorch is too old for your React Native.
  Before 0.8.0 it includes a header that React Native has since removed.
  {% else %}
  The app's iOS deployment target is lower than react-native-executorch needs.
  {% endif %}

steps:
  - when: variant == "header"
    do: Upgrade it to 0.8.0 or later, by the [compatibility table](https://github.com/software-mansion/react-native-executorch/blob/v0.9.2/docs/docs/07-other/01-compatibility.mdx). From 0.8 the app must also call `initExecutorch` with a resource fetcher.
    last: true
  - tried: ['(?:platform :ios,|deploymentTarget)\W+(?:1[7-9]|2\d)']
    do: Raise it to 17.0, with `platform :ios, '17.0'` in the Podfile and in the Xcode target, and install the pods again. In Expo, set `ios.deploymentTarget` with `expo-build-properties` instead.

sources:
  - https://github.com/software-mansion/react-native-executorch/blob/v0.9.2/packages/react-native-executorch/react-native-executorch.podspec
  - https://github.com/software-mansion/react-native-executorch/blob/v0.9.2/docs/docs/07-other/01-compatibility.mdx

examples:
  match:
    - "Specs satisfying the `react-native-executorch (from `../node_modules/react-native-executorch`)` dependency were found, but they required a higher minimum deployment target."
    - text: "node_modules/react-native-executorch/android/src/main/cpp/ETInstallerModule.h:5:10: fatal error: 'react/jni/CxxModuleWrapper.h' file not found"
      says: [0.8.0 or later]
    - text: "```\n$ pod install\nSpecs satisfying the `react-native-executorch (from `../node_modules/react-native-executorch`)` dependency were found, but they required a higher minimum deployment target.\n```"
      says: ["Raise it"]
    - text: "```ruby\nplatform :ios, '17.0'\n```\n```\nSpecs satisfying the `react-native-executorch (from `../node_modules/react-native-executorch`)` dependency were found, but they required a higher minimum deployment target.\n```"
      never: ["Raise it"]
  no_match:
    - "Specs satisfying the `Firebase` dependency were found, but they required a higher minimum deployment target."
