import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { publicEntryPointsOf } from "../entry-points.js";

/** api-extractor reads one entry point, so it is given one that joins all of a package's. */
function writeJoinedEntry(packageFolder: string): string {
  const source = readFileSync(join(packageFolder, "src/index.ts"), "utf8");
  const packageDocumentation = source.slice(0, source.indexOf("*/") + 2);
  const exports = publicEntryPointsOf(packageFolder).map(({ name }) => `export * from "../dist/${name}.js";`);
  const file = resolve(packageFolder, "temp/all.d.ts");
  mkdirSync(join(packageFolder, "temp"), { recursive: true });
  writeFileSync(file, [packageDocumentation, ...exports].join("\n"));
  return file;
}

/** Gives a built package's API report. */
export function apiReport(packageFolder: string): string {
  const name = basename(packageFolder);
  const entry = writeJoinedEntry(packageFolder);
  const temp = resolve(packageFolder, "temp");
  const asError = { logLevel: ExtractorLogLevel.Error, addToApiReportFile: false };
  const compilerOptions = {
    strict: true,
    // The AI SDK's declarations import a module that has none.
    noImplicitAny: false,
    module: "esnext",
    moduleResolution: "bundler",
    target: "es2023",
    types: ["node"],
  };

  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve(packageFolder, "package.json"),
    configObject: {
      projectFolder: resolve(packageFolder),
      mainEntryPointFilePath: entry,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: { enabled: true, reportFileName: name, reportFolder: temp, reportTempFolder: temp },
      docModel: { enabled: false },
      messages: {
        compilerMessageReporting: { default: asError },
        extractorMessageReporting: {
          default: asError,
          "ae-undocumented": asError,
          // Whatever an entry point exports is public, so no comment need say so.
          "ae-missing-release-tag": { logLevel: ExtractorLogLevel.None, addToApiReportFile: false },
        },
        tsdocMessageReporting: { default: asError },
      },
    },
  });
  const { errorCount } = Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => {
      message.handled = message.logLevel !== ExtractorLogLevel.Error;
    },
  });
  if (errorCount > 0) throw new Error(`The public API of ${packageFolder} has the faults listed above.`);
  return readFileSync(join(temp, `${name}.api.md`), "utf8");
}
