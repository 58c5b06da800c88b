import type { Options } from "tsup";
import { entryPointsOf } from "./entry-points.js";

/** The build that all packages share: ESM, CommonJS and, unless `ATTEST_NO_TYPES` is set, declarations. */
export function packageOptions(privateEntries: Record<string, string> = {}): Options {
  const entry = Object.fromEntries(entryPointsOf(".").map(({ name, source }) => [name, source]));
  return {
    entry: { ...entry, ...privateEntries },
    format: ["esm", "cjs"],
    target: "es2023",
    splitting: true,
    clean: true,
    silent: true,
    removeNodeProtocol: false,
    esbuildOptions(options, { format }) {
      // To split CommonJS, tsup runs Sucrase, which would turn each `?.` and `??` into a slow helper call.
      if (format === "cjs") options.supported = { "optional-chain": false, "nullish-coalescing": false };
    },
    dts: !process.env.ATTEST_NO_TYPES && { entry, compilerOptions: { ignoreDeprecations: "6.0" } },
  };
}
