import { defineConfig } from "tsup";
import { packageOptions } from "../../scripts/tsup-options.js";

export default defineConfig(packageOptions({ cli: "src/cli/main.ts" }));
