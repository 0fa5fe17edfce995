name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, scripts/build-debs]
    steps:
      # Without git, the checkout would be a bare copy of the files.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: ${{ matrix.command }}

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: scripts/check
      - name: Install and test the formula
        run: |
          scripts/release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "file://$PWD/build/release" \
            "$(brew --prefix tesseract)/share/tessdata/eng.traineddata"
          brew tap-new --no-git local/recto
          cp build/release/recto.rb "$(brew --repository local/recto)/Formula/"
          brew install --build-from-source local/recto/recto
          brew test local/recto/recto
