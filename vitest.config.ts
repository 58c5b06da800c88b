import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: {
    // Tests run the sources, so that they need no build and mutation testing reaches across packages.
    alias: [
      { find: /^@attest\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@attest\/(\w+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2/index.ts` },
    ],
  },
  test: {
    include: ["{packages,examples}/*/test/**/*.test.ts", "test/**/*.test.ts"],
    setupFiles: ["test/seed.ts"],
    // A limit for a test that hangs. Speed is measured by the benchmarks, never here.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
