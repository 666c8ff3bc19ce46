name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      matrix:
        include:
          - python: "3.11"
            target: test-all  # builds the site, and tests it too
          - python: "3.14"
            target: test
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: Install the grader's sandbox
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap
          # Ubuntu 24.04 otherwise forbids the namespaces that bubblewrap needs.
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the project
        run: |
          make setup
          .venv/bin/python -m pip install --no-deps axe-playwright-python==0.1.8
          # The browser tests would skip without it.
          command -v chromium
      - name: Lint and check types
        run: |
          .venv/bin/ruff check
          .venv/bin/ruff format --check
          .venv/bin/mypy
      - run: make ${{ matrix.target }}
      - if: matrix.target == 'test-all'
        run: .venv/bin/textbook build --pdf
      - if: matrix.target == 'test-all'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
