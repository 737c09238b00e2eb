name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      pages:
        description: Publish the site to GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built on Debian 12, so that the binary does not need the runner's newer glibc.
          - { os: ubuntu-24.04, name: linux-x86_64, container: "rust:1-bookworm" }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      FOLDER: throughshot-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo test --locked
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
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: ${{ env.FOLDER }}.*

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: cargo install --locked wasm-bindgen-cli --version "$(cargo pkgid wasm-bindgen | sed 's/.*@//')"
      - run: npm install --global binaryen && sudo apt-get install -y zopfli
      - run: web/build
      - run: tar czf throughshot-site.tar.gz -C target site
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: throughshot-site.tar.gz
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  publish:
    if: github.ref_type == 'tag'
    needs: [archive, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: "{linux-*,macos-*,windows-*,site}"
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" throughshot-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    if: inputs.pages || (github.ref_type == 'tag' && vars.PUBLISH_PAGES == 'true')
    needs: [archive, site]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    concurrency: pages
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
