// What a reading says beside the facts, as a JSON register and a report both hold it. Each message says what is
// wanted, and follows the word "write".
import * as v from "valibot";
import { SOURCE_FIELDS } from "./fields.js";

/** Codes are open, because later releases may add some. */
export function provenanceShapes() {
  const text = v.string("text");
  const count = v.pipe(
    v.number("a whole number"),
    v.integer("a whole number"),
    v.minValue(0, "a whole number"),
  );
  const list = <Item extends v.GenericSchema>(item: Item) => v.array(item, "a list");
  const object = <Entries extends v.ObjectEntries>(entries: Entries) => v.object(entries, "an object");
  const sourceLine = { line: count, file: v.optional(text), sheet: v.optional(text), text };
  const field = v.picklist(
    ["roster", "returns", "holdings", "rosterEvents", "resolutions", "events", "concerns"],
    "the name of a list, or roster",
  );
  const diagnostic = object({
    code: text,
    severity: v.picklist(["error", "warning"], "error or warning"),
    message: text,
    line: v.optional(count),
    column: v.optional(count),
    endLine: v.optional(count),
    endColumn: v.optional(count),
    file: v.optional(text),
    sheet: v.optional(text),
    text: v.optional(text),
    ref: v.optional(text),
    unexplained: v.optional(
      object({
        source: v.nullable(count),
        columns: list(object({ header: text, values: list(object({ value: text, count })) })),
      }),
    ),
  });
  const textOrNull = v.nullable(text);
  const listed = { ref: text, name: textOrNull, engagement: textOrNull, role: textOrNull };
  const changes = list(object({ ...listed, earlierRole: text, lastSeenOn: text, firstSeenOn: text }));
  const downloads = object({
    read: list(object({ day: text, files: list(object({ name: text, sha256: text })) })),
    older: list(object({ source: text, day: text, daysOld: count })),
    appeared: list(object(listed)),
    went: list(object(listed)),
    changedRole: changes,
    inferredRoles: changes,
  });
  return {
    provenance: object({
      source: v.optional(text),
      factLines: v.optional(
        list(
          list(
            object({
              ...sourceLine,
              field,
              index: v.nullable(count),
              remarks: v.optional(list(text)),
              utcTime: v.optional(text),
            }),
          ),
        ),
      ),
      people: v.optional(
        list(
          object({
            name: v.nullable(text),
            alsoKnownAs: list(text),
            details: v.record(v.string(), text, "an object"),
          }),
        ),
      ),
      sources: v.optional(
        list(
          object({
            file: text,
            sheet: v.nullable(text),
            sha256: text,
            rows: count,
            read: count,
            dropped: count,
            notUnderstood: count,
          }),
        ),
      ),
      resolutionSheet: v.optional(
        object({
          file: text,
          sheet: v.nullable(text),
          header: list(text),
          columns: v.record(v.string(), count, "an object"),
          fixed: v.optional(list(v.picklist(SOURCE_FIELDS, "the name of a field"))),
          cells: v.optional(v.record(v.string(), text, "an object")),
        }),
      ),
      headers: v.optional(list(object(sourceLine))),
      diagnostics: v.optional(list(diagnostic)),
      diagnosticsOmitted: v.optional(count),
      extraction: v.optional(object({ model: text, source: text, dismissed: list(object(sourceLine)) })),
      downloads: v.optional(downloads),
    }),
    failure: object({
      source: text,
      engagementRef: v.nullish(text),
      diagnostics: v.pipe(list(diagnostic), v.minLength(1, "at least one diagnostic")),
    }),
  };
}
