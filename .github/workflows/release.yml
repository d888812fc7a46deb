# Builds the three installers, installs and self-tests each, and for a tag attaches them to its release.
name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12 # the oldest system that the package is for
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install --yes python3 ca-certificates
      - run: python3 packaging/start.py build
      - name: Install and self-test
        run: |
          apt-get install --yes xvfb xauth ./dist/*.deb
          xvfb-run --auto-servernum tonebench self-test
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: dist/

  windows:
    runs-on: windows-latest
    env:
      SIGNING: ${{ secrets.WINDOWS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: choco install nsis --yes --no-progress
      - name: Unpack the certificate
        if: env.SIGNING == 'true'
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
        run: |
          [IO.File]::WriteAllBytes("$env:RUNNER_TEMP\signing.pfx", [Convert]::FromBase64String($env:CERTIFICATE))
          "WINDOWS_CERTIFICATE=$env:RUNNER_TEMP\signing.pfx" >> $env:GITHUB_ENV
      - run: python packaging/start.py build
        env:
          WINDOWS_CERTIFICATE_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
      - name: Install and self-test
        run: |
          Start-Process (Get-Item dist\*.exe) /S -Wait
          & "$env:LOCALAPPDATA\Programs\Tonebench\tonebench.exe" self-test
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          path: dist/

  macos:
    runs-on: macos-latest
    env:
      SIGNING: ${{ secrets.MACOS_CERTIFICATE != '' }}
      NOTARIZING: ${{ secrets.MACOS_CERTIFICATE != '' && secrets.APPLE_ID != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Put the certificate in a keychain
        if: env.SIGNING == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db" lock="$(uuidgen)"
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain" login.keychain
          echo "MACOS_SIGNING_IDENTITY=Developer ID Application" >>"$GITHUB_ENV"
      - name: Sign in to the notary
        if: env.NOTARIZING == 'true'
        env:
          ID: ${{ secrets.APPLE_ID }}
          TEAM: ${{ secrets.APPLE_TEAM_ID }}
          PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          xcrun notarytool store-credentials tonebench --apple-id "$ID" --team-id "$TEAM" --password "$PASSWORD"
          echo "MACOS_NOTARY_PROFILE=tonebench" >>"$GITHUB_ENV"
      - run: python packaging/start.py build
      - name: Install and self-test
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Tonebench.app" /Applications/Tonebench.app
          hdiutil detach -force "$RUNNER_TEMP/image"
          /Applications/Tonebench.app/Contents/MacOS/tonebench self-test
      - uses: actions/upload-artifact@v5
        with:
          name: macos
          path: dist/

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
