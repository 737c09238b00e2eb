name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    env:
      FOLDER: throughshot-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo install --locked --path . --root "$FOLDER" --no-track
      - name: Try the binary, and gather what goes with it
        run: |
          cp -r README.md LICENSE-* docs scenes "$FOLDER"
          cd "$FOLDER"
          mv bin/* .
          rmdir bin
          ./throughshot preview gatehouse --by gun --at ogre
          mkdir completions schemas
          for shell in bash zsh fish powershell; do ./throughshot completions "$shell" >"completions/$shell"; done
          for kind in scene rulebook; do ./throughshot schema "$kind" >"schemas/$kind.schema.json"; done
      - if: runner.os == 'Windows'
        run: 7z a "$FOLDER.zip" "$FOLDER"
      - if: runner.os != 'Windows'
        run: tar czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ env.FOLDER }}.*

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: cargo install --locked wasm-bindgen-cli --version "$(cargo pkgid wasm-bindgen | sed 's/.*@//')"
      - run: npm install --global binaryen
      - run: web/build
      - run: tar czf throughshot-site.tar.gz -C target site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: throughshot-site.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: [archive, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" throughshot-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
