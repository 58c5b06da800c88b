// The parts of a JSON register. Each message says what is wanted, and follows the word "write".
import { factSchemas } from "@attest/rulebook/internal";
import * as v from "valibot";
import { LONGEST_REFERENCE } from "../../model/references.js";

export function factShapes() {
  const { movement, concession, resolution, unreadableMark, ...facts } = factSchemas();
  const dateOrNull = facts.holding.entries.disposedOn;
  const textOrNull = v.nullable(v.string("text or null"));
  // A note decides nothing, so one that is not text is no fault.
  const note = v.fallback(v.optional(v.string()), undefined);
  const reference = `text of up to ${LONGEST_REFERENCE} characters that says who this is`;
  const words = v.pipe(
    v.string(reference),
    v.regex(/\S/, reference),
    v.maxLength(LONGEST_REFERENCE, reference),
  );
  const mark = v.object({ ...unreadableMark.entries, detail: v.string("text") }, unreadableMark.message);
  return {
    ownKeys: {
      engagementRef: v.optional(textOrNull),
      asAt: v.optional(dateOrNull),
      rulebookId: v.optional(textOrNull),
      note: v.optional(textOrNull),
    },
    ref: v.union([words, v.number()], reference),
    role: textOrNull,
    cycleOpenedOn: dateOrNull,
    ...facts,
    movement: v.object({ ...movement.entries, note }, movement.message),
    concession: v.object({ ...concession.entries, note }, concession.message),
    resolution: v.object({ ...resolution.entries, note }, resolution.message),
    unreadable: v.nullish(v.array(mark, "a list")),
  };
}
