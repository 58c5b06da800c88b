// The parts of a JSON register. Each message says what is wanted, and follows the word "write".
import { isIsoDate, MATTER_CODES } from "@attest/rulebook";
import * as v from "valibot";
import { SOURCE_FIELDS } from "../../model/fields.js";
import { LONGEST_REFERENCE } from "../../model/references.js";
import { FIELDS } from "../../model/statement.js";

export const A_DATE = 'a real day from 1900 to 2999 as "yyyy-mm-dd"';

export function factShapes() {
  const date = v.pipe(
    v.string(A_DATE),
    v.regex(/^\d{4}-\d\d-\d\d$/, A_DATE),
    v.check((text: string) => isIsoDate(text), A_DATE),
  );
  const dateOrNull = v.nullable(date);
  const textOrNull = v.nullable(v.string("text or null"));
  // A note decides nothing, so one that is not text is no fault.
  const note = v.fallback(v.optional(v.string()), undefined);
  const words = (wanted: string) => v.pipe(v.string(wanted), v.regex(/\S/, wanted));
  const answersWanted = "an object with text or null for each question";
  const byQuestion = v.record(v.string(), textOrNull, answersWanted);
  // valibot would take a list for a record.
  const answers = v.lazy((value) => (Array.isArray(value) ? v.never(answersWanted) : byQuestion));
  const reference = `text of up to ${LONGEST_REFERENCE} characters that says who this is`;
  const kinds = "role_vacated, joined, joined_mid_cycle, extended or waived";
  return {
    ownKeys: {
      engagementRef: v.optional(textOrNull),
      asAt: v.optional(dateOrNull),
      rulebookId: v.optional(textOrNull),
      note: v.optional(textOrNull),
    },
    ref: v.union(
      [v.pipe(words(reference), v.maxLength(LONGEST_REFERENCE, reference)), v.number()],
      reference,
    ),
    role: textOrNull,
    cycleOpenedOn: dateOrNull,
    filedReturn: v.object(
      {
        filedOn: date,
        coversTo: dateOrNull,
        declared: v.nullable(v.union([v.string(), v.array(v.string())], "text, a list of texts or null")),
        kind: v.optional(textOrNull),
        answers: v.nullish(answers),
      },
      "an object",
    ),
    holding: v.object(
      {
        relationship: words("text that names what is held"),
        disposedOn: dateOrNull,
        acquiredOn: v.optional(dateOrNull),
      },
      "an object",
    ),
    movement: v.object(
      { kind: v.picklist(["role_vacated", "joined", "joined_mid_cycle"], kinds), on: dateOrNull, note },
      "an object",
    ),
    concession: v.object(
      {
        kind: v.picklist(["extended", "waived"], kinds),
        on: dateOrNull,
        until: date,
        note,
      },
      "an object",
    ),
    earlierRole: v.object({ role: textOrNull, until: date }, "an object"),
    resolution: v.object(
      {
        closes: v.picklist(MATTER_CODES, `one of ${MATTER_CODES.join(", ")}`),
        endsOn: v.optional(dateOrNull),
        about: v.optional(textOrNull),
        on: date,
        by: words("text that says who closed it"),
        kind: v.optional(textOrNull),
        note,
      },
      "an object",
    ),
    unreadable: v.nullish(
      v.array(
        v.object(
          { field: v.picklist(FIELDS, `one of ${FIELDS.join(", ")}`), detail: v.string("text") },
          "an object",
        ),
        "a list",
      ),
    ),
  };
}

/** What an earlier reading adds to the facts. Codes are open, because later releases may add some. */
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
    ["roster", "returns", "holdings", "rosterEvents", "resolutions"],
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
  });
  return {
    provenance: object({
      source: v.optional(text),
      factLines: v.optional(list(list(object({ ...sourceLine, field, index: v.nullable(count) })))),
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
    }),
    failure: object({
      source: text,
      engagementRef: v.nullish(text),
      diagnostics: v.pipe(list(diagnostic), v.minLength(1, "at least one diagnostic")),
    }),
  };
}
