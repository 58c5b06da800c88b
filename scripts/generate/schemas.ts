// Writes each package's JSON Schemas. `src/**/some-name.schema.ts` exports the function `someNameSchema`,
// and becomes `schemas/some-name.schema.json`.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";

for (const folder of readdirSync("packages").map((name) => join("packages", name))) {
  const files = readdirSync(join(folder, "src"), { recursive: true, encoding: "utf8" });
  for (const file of files.filter((name) => name.endsWith(".schema.ts"))) {
    const name = basename(file, ".schema.ts");
    const exported = `${name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())}Schema`;
    const module = await import(pathToFileURL(resolve(folder, "src", file)).href);
    const schema: GenericSchema = module[exported]();
    // JSON Schema cannot say what a `check` tests, such as that a date is real. The readers still do.
    const json = { title: `attest ${name}`, ...toJsonSchema(schema, { ignoreActions: ["check"] }) };
    mkdirSync(join(folder, "schemas"), { recursive: true });
    writeFileSync(join(folder, "schemas", `${name}.schema.json`), `${JSON.stringify(json, null, 2)}\n`);
  }
}
