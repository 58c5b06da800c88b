// An engagement with nobody on its roster is a failure. It may also be no engagement at all, but rows of
// another that have slipped sideways, or whose engagement is mistyped.
import { shortened } from "../reader/characters.js";
import type { RegisterDraft } from "../reader/draft.js";
import { likeness, referenceKey } from "../reader/references.js";
import type { Engagement } from "./engagements.js";
import type { Entry } from "./entry.js";
import type { RegistersOf } from "./outside.js";
import { textsIn } from "./people.js";

function looksAlike(a: string | null, b: string | null): boolean {
  return likeness(referenceKey(a ?? "")) === likeness(referenceKey(b ?? ""));
}

function doubt(ref: string, { place, header }: Entry, engagement: string, draft: RegisterDraft): void {
  const message = `This row names ${ref.trim()}, and is not read: its engagement, "${shortened(engagement)}", has no roster. Correct the engagement, or move the cells under their own names.`;
  draft.report({ code: "unreadable_line", severity: "error", message }, place);
  for (const field of header.lists) draft.markUnreadable(ref, field, place);
}

/** Counts such rows against those whom they name in the file's other registers. */
export function checkStrays(
  { ref, entries }: Engagement,
  own: RegisterDraft,
  registersOf: RegistersOf,
): void {
  if (!ref || entries.some(({ values }) => values.person && own.isOnRoster(values.person))) return;
  for (const entry of entries) {
    for (const text of textsIn(entry)) {
      const isInPlace = text.trim() === entry.values.person;
      for (const draft of registersOf(text)) {
        if (!isInPlace || looksAlike(ref, draft.engagementRef)) doubt(text, entry, ref, draft);
      }
    }
  }
}
