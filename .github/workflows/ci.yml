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
          scripts/release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "file://$PWD/build/release"
          brew tap-new --no-git local/recto
          cp build/release/recto.rb "$(brew --repository local/recto)/Formula/"
          brew install --build-from-source local/recto/recto
          brew test local/recto/recto

  linux-wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/build-wheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: dist/

  macos-wheel:
    runs-on: macos-14
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/install-packages build wheel
      - name: Build libheif again without the encoders that are under the GPL
        working-directory: ${{ runner.temp }}
        run: |
          keg=$(realpath "$(brew --prefix libheif)")
          brew unpack libheif
          cmake -S libheif-* -B heif -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$keg" \
            -DCMAKE_INSTALL_NAME_DIR="$keg/lib" -DWITH_X265=OFF -DWITH_X264=OFF \
            -DENABLE_PLUGIN_LOADING=OFF -DWITH_EXAMPLES=OFF -DWITH_GDK_PIXBUF=OFF -DBUILD_TESTING=OFF
          cmake --build heif --parallel --target install
      - run: scripts/build-wheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-macos
          path: dist/*.whl
