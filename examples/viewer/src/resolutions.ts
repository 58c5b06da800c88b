// Where the page records closed matters. A check reads a file only if the layout has a source for it.
import { fitsSource, type Layout, type Source, type SourceField } from "@attest/register";
import type { Held } from "./worker/intake.js";

/** The columns of the file, each under the name of its field. */
export const RESOLUTION_FIELDS: readonly SourceField[] = [
  "person",
  "closes",
  "period",
  "about",
  "closed on",
  "closed by",
  "note",
  "kind",
];

/** The second is for a firm that already has another file under the first. */
const NAMES = ["resolutions", "closed-matters"];

function readsResolutions({ columns }: Source): boolean {
  return RESOLUTION_FIELDS.every((field) => columns[field] === field);
}

export interface Place {
  name: string;
  /** The file that is there already. */
  file?: Held;
  /** The layout with a source for the file, if it had none. */
  layout?: Layout;
}

/** A file that the layout reads, or can be made to read, as resolutions and as nothing else. */
export function placeForResolutions(layout: Layout, files: readonly Held[]): Place | undefined {
  const sources = layout.sources ?? [];
  const readersOf = (name: string) => sources.filter((source) => fitsSource(name, source));
  const held = files.filter(({ kind }) => kind === "resolutions");
  const read = held.findLast(({ name }) => readersOf(name).some(readsResolutions));
  if (read) return { name: read.name, file: read };

  for (const stem of NAMES) {
    const name = `${stem}.csv`;
    // A browser saves a second copy as "resolutions (1).csv", and the same row in both is one fact.
    const columns = Object.fromEntries(RESOLUTION_FIELDS.map((field) => [field, field]));
    const source: Source = { file: `${stem}*.csv`, optional: true, several: true, columns };
    const isTaken = files.some((file) => file.kind === "records" && fitsSource(file.name, source));
    if (isTaken || !readersOf(name).every(readsResolutions)) continue;
    if (readersOf(name).length > 0) return { name };
    const file = held.findLast((each) => fitsSource(each.name, source));
    return { name: file?.name ?? name, file, layout: { ...layout, sources: [...sources, source] } };
  }
  return undefined;
}
