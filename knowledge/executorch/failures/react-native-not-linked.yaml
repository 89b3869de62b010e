id: react-native-not-linked
title: The React Native app lacks the library's native code
kind: usage
area: build

patterns:
  - 'The package ''react-native-executorch'' doesn''t seem to be linked'

clues:
  expo: ['(?i)\bexpo (?:start|sdk|run|prebuild|app|project|\d)|\b(?:in|with|on) expo\b|\beas build']
  expo_go: ['(?i)\bexpo start\b|\b(?:in|with|on) expo go\b']
  own_build: &built ['expo run:|eas build|--dev-client']

basis:
  # A release whose native code does not register itself gives the line too.
  certain: expo_go and not own_build

cause: |
  The app that is running was built without the native code of react-native-executorch.

steps:
  - when: expo or own_build
    tried: *built
    do: Expo Go cannot load it. Make a development build with `npx expo run:android` or `npx expo run:ios`, and open the project in that app.
    last: true
  - when: not expo
    tried: ['react-native run-(?:android|ios)']
    do: Build the native app again, on iOS after `pod install`; reloading the JavaScript is not enough. Expo Go cannot load it, so an Expo project needs `npx expo run:android` or `npx expo run:ios`.
  - tried: ['newArchEnabled\W+true|(?i:fabric \(new architecture\))']
    do: Check that React Native's New Architecture is on. The library supports no other.

sources:
  - https://github.com/software-mansion/react-native-executorch/blob/v0.9.2/docs/docs/01-fundamentals/01-getting-started.md

examples:
  match:
    - text: "After npx expo start:\nError: The package 'react-native-executorch' doesn't seem to be linked. Make sure:"
      basis: certain
      says: [development build]
    - text: "```\n$ npx expo run:android\nError: The package 'react-native-executorch' doesn't seem to be linked. Make sure:\n```"
      basis: likely
      never: ["Expo Go"]
    - text: "```\n$ npx react-native run-android\nError: The package 'react-native-executorch' doesn't seem to be linked. Make sure:\n```"
      basis: likely
      says: ["New Architecture"]
      never: ["Build the native app"]
    - text: "We have `newArchEnabled=true`.\n```\nError: The package 'react-native-executorch' doesn't seem to be linked. Make sure:\n```"
      says: ["Build the native app"]
      never: ["New Architecture"]
  no_match:
    - "Error: The package 'react-native-camera' doesn't seem to be linked. Make sure:"
