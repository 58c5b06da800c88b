// An engagement with nobody on its roster is a failure. It may also be no engagement at all, but rows of
// another that have slipped sideways, or whose engagement is mistyped.

import type { RegisterDraft } from "../../assemble/draft.js";
import { shortened } from "../../model/characters.js";
import type { Engagement } from "./engagements.js";
import { type Entry, isListing } from "./entry.js";
import type { RegistersOf } from "./outside.js";
import { lookOf, textsIn } from "./people.js";

function doubt(ref: string, { place, header }: Entry, engagement: string, draft: RegisterDraft): void {
  const message = `This row names ${ref.trim()}, and is not read: its engagement, "${shortened(engagement)}", has no roster. Correct the engagement, or move the cells under their own names.`;
  draft.report({ code: "unreadable_line", severity: "error", message }, place);
  for (const field of header.lists) draft.markUnreadable(ref, field, place);
}

/** Counts such rows against those whom they name in the other registers. `drafts[i]` is of `engagements[i]`. */
export function checkStrays(
  engagements: readonly Engagement[],
  drafts: readonly RegisterDraft[],
  registersOf: RegistersOf,
): void {
  const hasRoster = engagements.map(({ entries }) =>
    entries.some((entry) => entry.values.person && isListing(entry)),
  );
  if (!hasRoster.includes(true)) return;
  const byLook = new Map(
    drafts.filter((_, at) => hasRoster[at]).map((each) => [lookOf(each.engagementRef), each]),
  );
  // Somebody may be on every roster, so the first row that they are out of place in stands for the rest.
  const outOfPlace = new Set<string>();
  for (const { ref, entries } of engagements.filter((_, at) => !hasRoster[at])) {
    const lookAlike = byLook.get(lookOf(ref));
    for (const entry of entries) {
      const { person } = entry.values;
      if (person && lookAlike?.isOnRoster(person)) doubt(person, entry, ref ?? "", lookAlike);
      for (const text of textsIn(entry)) {
        const listing = text.trim() === person || outOfPlace.has(text) ? [] : registersOf(text);
        if (listing.length > 0) outOfPlace.add(text);
        for (const draft of listing) doubt(text, entry, ref ?? "", draft);
      }
    }
  }
}
