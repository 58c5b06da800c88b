import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";

/**
 * A package's JSON Schemas, by file name. `src/…/some-name.schema.ts` exports the function `someNameSchema`,
 * and becomes `some-name.schema.json`.
 */
export async function jsonSchemas(packageFolder: string): Promise<Map<string, string>> {
  const schemas = new Map<string, string>();
  const files = readdirSync(join(packageFolder, "src"), { recursive: true, encoding: "utf8" });
  for (const file of files.filter((name) => name.endsWith(".schema.ts"))) {
    const name = basename(file, ".schema.ts");
    const exported = `${name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())}Schema`;
    const module = await import(pathToFileURL(resolve(packageFolder, "src", file)).href);
    const schema: GenericSchema = module[exported]();
    // JSON Schema cannot say what a `check` tests, such as that a date is real. The readers still do.
    const json = { title: `attest ${name}`, ...toJsonSchema(schema, { ignoreActions: ["check"] }) };
    schemas.set(`${name}.schema.json`, `${JSON.stringify(json, null, 2)}\n`);
  }
  return schemas;
}
