name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - name: Allow the user namespaces that the network tests are run in
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/web
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo build --locked --workspace --all-targets
      - name: Test all that needs neither Xvfb, Mesa nor Linux's namespaces
        run: |
          cargo test --locked --workspace --lib
          cargo test --locked --workspace --test system -- links:: race:: refusals::

  package:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, others]
    strategy:
      matrix:
        # The oldest Ubuntu, so that the programs run on older systems too.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: page
      - run: scripts/package page
        env:
          KOROK_RELEASE_PAGE: ${{ vars.PAGE_URL }}
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  # This runs for a release, once the repository's variable PUBLISH_PAGE has been set to `true`.
  pages:
    if: startsWith(github.ref, 'refs/tags/') && vars.PUBLISH_PAGE == 'true'
    needs: [linux, others]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: page
      - uses: actions/upload-pages-artifact@v3
        with:
          path: page
      - id: deployment
        uses: actions/deploy-pages@v4
