import * as v from "valibot";
import { SECTIONS } from "../read/text/headings.js";
import type { Column } from "./layout.js";

// Each message says what is wanted, and follows the word "write".

export const COLUMNS: readonly Column[] = [
  "engagement",
  "as at",
  "rulebook",
  "person",
  "role",
  "cycle opened",
  "filed",
  "covers to",
  "declared",
  "holding",
  "acquired",
  "disposed",
  "roster change",
  "change date",
  "until",
  "note",
];

function namesFor(keys: readonly string[], description: string) {
  const name = "a name of up to 100 characters, with a letter or digit";
  const names = v.array(
    v.pipe(
      v.string(name),
      v.maxLength(100, name),
      v.check((text) => /[\p{L}\p{N}]/u.test(text), name),
    ),
    'a list of names, such as ["Team"]',
  );
  const entries = Object.fromEntries(keys.map((key) => [key, v.optional(names)]));
  return v.optional(
    v.pipe(v.strictObject(entries, "an object of lists of names"), v.description(description)),
  );
}

export function layoutSchema() {
  const absent = v.picklist(
    ["returns", "holdings", "rosterChanges"],
    '"returns", "holdings" or "rosterChanges"',
  );
  return v.strictObject(
    {
      $schema: v.optional(v.string("the address of the JSON Schema")),
      formatVersion: v.literal(1, "1"),
      headings: namesFor(SECTIONS, "More headings for each section of a text register."),
      columns: namesFor(COLUMNS, "More names for each column of a spreadsheet."),
      absentSections: v.optional(
        v.pipe(
          v.array(absent, 'a list of sections, such as ["holdings"]'),
          v.description("The sections that the firm's registers never have."),
        ),
      ),
    },
    'an object, such as { "formatVersion": 1 }',
  );
}
