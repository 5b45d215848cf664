name: Test and package

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Allow the user namespaces that Chromium's sandbox needs
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            target: linux
            command: dist/linux-unpacked/equicover
          - os: windows-2025
            target: win
            command: dist/win-unpacked/bin/equicover.cmd
          - os: macos-15
            target: mac
            command: dist/mac-arm64/Equicover.app/Contents/MacOS/Equicover
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Allow the user namespaces that Chromium's sandbox needs
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run package -- --${{ matrix.target }}
      - name: Verify the packaged app
        run: ${{ matrix.command }} verify --pdf --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: equicover-${{ matrix.target }}
          path: |
            dist/equicover-*
            dist/verification-*
          if-no-files-found: error
