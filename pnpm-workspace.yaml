packages:
  - packages/*

linkWorkspacePackages: true
engineStrict: true
confirmModulesPurge: false
ignoredBuiltDependencies:
  - esbuild

# The manifests hold plain ranges so that npm can install them from a git URL.
overrides:
  "@attest/extract": workspace:*
  "@attest/register": workspace:*
  "@attest/rulebook": workspace:*
