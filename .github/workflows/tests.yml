name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        # The oldest and the newest that are supported.
        python: ["3.11", "3.14"]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      KAKIWAKE_HOME: ${{ github.workspace }}/build/home
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/cache@v4
        with:
          path: build/home/model
          key: model-${{ hashFiles('engine/kakiwake/model/**/*.py', 'resources/kakiwake_resources/calibration.txt', 'resources/kakiwake_resources/tables/detector.npz') }}
      # The README's own commands, so that they are tested too.
      - run: python start.py setup
      - run: python start.py --test
      - name: Lint and check the types
        if: matrix.python == '3.11'
        run: |
          . .venv/bin/activate
          pip install -e '.[lint]'
          ruff check .
          ruff format --check .
          mypy
          lint-imports
