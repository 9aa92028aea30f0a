name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # What a learner gets on each system: the README's commands, and the wheel.
  learner:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --target .uv uv
      - run: .uv/bin/uv run pytest --nbval
      - run: .uv/bin/uv run python .ci/check_install.py wheel

  # Everything else: style, types, the browser, gensim, PyTorch, slow tests and conda.
  full:
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --privileged # the minimal Debian needs namespaces of its own
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # a test runs the lessons of the last release
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # In a container the checkout belongs to another user, so git would refuse it.
      - run: git config --system --add safe.directory '*'
      - run: bash .ci/run
