# A tag such as v0.1.0 builds the wheels and the command, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      # First, as the wheel's container leaves files in `target` that only root may change.
      - name: Build the command
        env:
          NAME: outpace-${{ matrix.target }}
        run: |
          cargo install --locked --path crates/outpace-cli --root "$RUNNER_TEMP/command" --target-dir "$RUNNER_TEMP/target"
          mkdir dist "$NAME"
          cp "$RUNNER_TEMP"/command/bin/outpace* README.md LICENSE-* "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar -czf "dist/$NAME.tar.gz" "$NAME"; fi
          test "$("$NAME/outpace" solve examples/flood.txt)" = 11

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          args: --locked --out dist

      - name: Try the wheel's command
        run: |
          python -m pip install dist/*.whl
          outpace check boj-4179 examples/fire.py --cases 60

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "outpace $GITHUB_REF_NAME" --notes ""
