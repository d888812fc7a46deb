# Runs the README's command for the checks: ruff, mypy, import-linter and the tests.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12 # Ubuntu has Chromium only as a snap
    timeout-minutes: 45
    env:
      LANG: C.UTF-8
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install --yes python3 ca-certificates
      - run: python3 packaging/start.py test
