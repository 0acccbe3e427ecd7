name: CI
on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cargo test --locked --workspace

  # Built on Linux, the macOS command has no window. This one has.
  macos:
    if: startsWith(github.ref, 'refs/tags/')
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: |
          rustup target add aarch64-apple-darwin x86_64-apple-darwin
          cargo build --locked --profile dist -p ludogen --target aarch64-apple-darwin --target x86_64-apple-darwin
          lipo -create target/*-apple-darwin/dist/ludogen -output ludogen
      - uses: actions/upload-artifact@v4
        with: { name: macos, path: ludogen }

  publish:
    needs: [test, macos]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with: { fetch-depth: 0 }
      - uses: actions/download-artifact@v4
        with: { name: macos, path: target/macos }
      - name: Build the packages, the archive and the page
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq -y llvm clang gcc-mingw-w64-x86-64
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          git branch upm origin/upm || true
          ffi/library/packages --out target/release-files --branch upm --macos target/macos/ludogen
          ffi/library/release --out target/release-files
          rustup target add wasm32-unknown-unknown
          make -C host-example/web
          (cd target && python3 -m zipfile -c release-files/ludogen-web.zip web)
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/packages/check target/release-files
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git push origin upm
          gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md target/release-files/*
