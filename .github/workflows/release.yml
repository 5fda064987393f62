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

env:
  PYTHON_VERSION: "3.11"

jobs:
  # Prepared once, so that every platform ships the same weights and only this job needs torch.
  model:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - run: python start.py setup
        env:
          KAKIWAKE_HOME: home
      - uses: actions/upload-artifact@v5
        with:
          name: model
          path: |
            home/model
            !home/model/float*.onnx
          if-no-files-found: error

  installer:
    needs: model
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a C library at least as new as its builder's.
        os: [ubuntu-24.04, windows-2025, macos-15]
        # People at work may not use 分類語彙表, which is non-commercial.
        edition: [wlsp, no-wlsp]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - uses: actions/download-artifact@v6
        with:
          name: model
          path: build/model
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y < packaging/linux/build-packages.txt
      - if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - run: python -m pip install -e '.[bundle]'
      - run: python packaging/build.py --prepared-model build/model ${{ matrix.edition == 'no-wlsp' && '--no-wlsp' || '' }}
      - run: python packaging/installer.py

      - name: Install, smoke-test and remove the package
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/*.deb
          # The smoke test cuts off the network in a user namespace, which Ubuntu restricts.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run python packaging/smoke_test.py /opt/kakiwake
          sudo apt-get remove -y kakiwake
          test ! -e /opt/kakiwake
      - name: Install, smoke-test and uninstall
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $installed = "$env:LOCALAPPDATA\Programs\Kakiwake"
          Start-Process (Get-Item dist\*.exe).FullName /S -Wait
          python packaging\smoke_test.py $installed
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$installed\uninstall.exe" /S -Wait
          if (Test-Path $installed) { throw "The uninstaller left $installed" }
      - name: Mount the disk image and smoke-test it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/volume"
          codesign --verify --deep "$RUNNER_TEMP/volume/Kakiwake.app"
          python packaging/smoke_test.py "$RUNNER_TEMP/volume/Kakiwake.app"

      - uses: actions/upload-artifact@v5
        with:
          name: installer-${{ runner.os }}-${{ matrix.edition }}
          path: dist/kakiwake-*
          compression-level: 0
          if-no-files-found: error

  extension:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - run: npm --prefix packaging/vscode run vsix
      - uses: actions/upload-artifact@v5
        with:
          name: installer-vscode
          path: packaging/vscode/kakiwake.vsix
          if-no-files-found: error

  draft:
    if: github.event_name == 'push'
    needs: [installer, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: installer-*
          merge-multiple: true
      - run: |
          sha256sum kakiwake* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "$NOTES" kakiwake* SHA256SUMS
        env:
          NOTES: |
            仕事で使う方は、名前に `no-wlsp` の付いたインストーラーを選んでください。ほかのものには、非営利の目的でのみ利用できる分類語彙表が入っています。チェックの結果は同じです。

            For use at work, take an installer with `no-wlsp` in its name. The others hold 分類語彙表, which is for non-commercial use only. Both find the same mistakes.
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
