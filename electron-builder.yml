appId: org.equicover.app
productName: Equicover
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
directories:
  buildResources: resources
  output: dist
files:
  - out
  - LICENSE
extraResources:
  - from: resources
    to: .
    filter: [icon.png, samples/**, verification/**]
# The deb target insists on a homepage, and the project has none.
extraMetadata:
  homepage: about:blank
npmRebuild: false
publish: null
electronLanguages: [en-GB, en-US, en_GB, en]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: equicover
    name: Equicover calibration
    mimeType: application/x-equicover
    role: Viewer

linux:
  target: [deb, AppImage, tar.gz]
  category: Science
  executableName: equicover
  maintainer: The Equicover authors
  synopsis: Conformal prediction, audited by group

deb:
  # Electron needs these too, and electron-builder's own list leaves them out.
  fpm: [--depends, libasound2t64 | libasound2, --depends, libgbm1]

win:
  target: [nsis, zip]
  extraFiles:
    - from: resources/equicover.cmd
      to: bin/equicover.cmd

nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true

mac:
  target: [dmg]
  category: public.app-category.medical
