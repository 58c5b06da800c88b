import { counted, groupBy, inFigures } from "@attest/rulebook/internal";
import { isWithinSlips, shortened } from "../../model/characters.js";
import { cellKey, gives } from "../../model/layout-sources.js";
import { firstPlace } from "../../model/place.js";
import { LookAlikes, referenceKey } from "../../model/references.js";
import type { StatedTable } from "../../model/stated-sources.js";
import type { Fault, UnreadStatement } from "../../model/statement.js";
import type { Owner, Owners } from "../owners.js";
import { MAX_SUGGESTIONS } from "../unknown-people.js";

/** So many rows with one fault have one cause, which is told once. */
const LEAST_REPEATS = 3;

type Faulty = UnreadStatement & { fault: Fault };

function countRows(statements: readonly Faulty[]): number {
  return new Set(statements.map(({ origin }) => origin)).size;
}

/** Equal for faults that differ only in the cell that they quote. */
function kindOf({ fault: { code, place, message } }: Faulty): string {
  return `${code} ${place?.column} ${message.replace(/".*"/, "")}`;
}

/** Gives the rows of a table that have one cause one fault, which says how many they are. */
export function shareFaults(unread: readonly UnreadStatement[], { summary }: StatedTable): void {
  const faulty = unread.filter((each): each is Faulty => each.fault !== null);
  for (const alike of groupBy(faulty, kindOf).values()) {
    const { code } = alike[0].fault;
    const byMessage = [...groupBy(alike, ({ fault }) => fault.message).values()];
    // Where most of a column's cells fail in one way, whatever each says, it is the layout that is wrong.
    const isMost = countRows(alike) * 2 > summary.rows - summary.dropped;
    const isWholeColumn = isMost && byMessage.length > 1 && code !== "unknown_person";
    for (const same of isWholeColumn ? [alike] : byMessage) {
      const [{ fault, origin }] = same;
      const rows = countRows(same);
      if (rows < LEAST_REPEATS || same.every((each) => each.fault === fault)) continue;
      const fix =
        isWholeColumn || code === "invalid_date" ? " If the cells are right, correct the layout." : "";
      const message = `${fault.message} There are ${inFigures(rows)} such rows in ${summary.file}.${fix}`;
      const shared = { ...fault, message, place: fault.place ?? firstPlace(origin) };
      for (const each of same) each.fault = shared;
    }
  }
}

/** The header under which most different cells fit, if they are more than this share of its cells. */
function bestColumn(
  { sample }: StatedTable,
  fits: (cell: string) => boolean,
  share: number,
): string | undefined {
  const scored = [...sample].flatMap(([header, cells]) => {
    const fitting = cells.filter(fits);
    return fitting.length > cells.length * share ? { header, score: new Set(fitting).size } : [];
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.header;
}

/** What is known of references that fit nobody: whom each may be meant for, and how to mend it. */
export class UnknownReferences {
  private lookAlikes: LookAlikes<Owner> | undefined;
  private readonly found = new Map<string, { fault: Fault; affected: readonly Owner[] }>();

  constructor(
    private readonly owners: Owners,
    private readonly tables: readonly StatedTable[],
  ) {}

  /** The error for a cell that stands for `ref`, and the people whose facts it makes unreadable. */
  lookUp(written: string, ref: string): { fault: Fault; affected: readonly Owner[] } {
    const key = JSON.stringify([written, ref]);
    const known = this.found.get(key);
    if (known) return known;
    const affected = [...new Set([...this.owners.of(written), ...this.lookingLike(ref)])];
    const translated = written === ref ? "" : `, which "values" make of "${shortened(written)}",`;
    const message = `"${shortened(ref)}"${translated} is not on the roster. ${this.advice(written, ref, affected)}`;
    const found = { fault: { code: "unknown_person", message, ref: written } as const, affected };
    this.found.set(key, found);
    return found;
  }

  /** The one error for a table of which most rows fit nobody. */
  wrongColumn(refs: readonly string[], table: StatedTable): Fault | null {
    const { source, summary, header } = table;
    const kept = summary.rows - summary.dropped;
    const keys = new Set(refs.length * 2 > kept ? refs.map(referenceKey) : []);
    const [example = ""] = refs;
    const fix = keys.size > 1 && this.betterColumn(example, keys, table);
    if (!fix && keys.size < LEAST_REPEATS) return null;
    const column = [source.columns.person ?? []].flat().join('", "');
    const cause = `${inFigures(refs.length)} of the ${counted(kept, "row")} of ${summary.file} fit nobody on the roster, such as "${shortened(example)}", so its "person" column, "${column}", is probably the wrong one.`;
    const otherwise = 'Give "person" a column whose cells the roster has as "person" or "also known as".';
    return { code: "unknown_person", message: `${cause} ${fix || otherwise}`, place: header };
  }

  /** Those whose reference or name looks like this one. */
  private lookingLike(ref: string): readonly Owner[] {
    if (!this.lookAlikes) {
      this.lookAlikes = new LookAlikes();
      for (const owner of this.owners.all) for (const key of owner.keys) this.lookAlikes.add(key, owner);
      for (const each of this.tables.flatMap(({ statements }) => statements)) {
        if (each.type !== "identity" || !each.name) continue;
        const [owner] = this.owners.of(each.ref, each.origin);
        if (owner) this.lookAlikes.add(referenceKey(each.name), owner);
      }
    }
    return this.lookAlikes.of(referenceKey(ref));
  }

  private advice(written: string, ref: string, [one, another]: readonly Owner[]): string {
    const line = (to: string) =>
      `"values": { "person": { ${JSON.stringify(written)}: ${JSON.stringify(to)} } }`;
    if (one && another) {
      return `It looks like more than one person, such as "${one.ref}" and "${another.ref}". Say whose it is in the export.`;
    }
    if (one) return `It looks like "${one.ref}". If they are one person, give the source ${line(one.ref)}.`;
    // Finding the nearest reference reads the whole roster, so only the first few are told it.
    const keys = this.found.size < MAX_SUGGESTIONS ? this.owners.all.flatMap((owner) => owner.keys) : [];
    const key = referenceKey(ref);
    const near =
      keys.find((each) => isWithinSlips(key, each, 1)) ?? keys.find((each) => isWithinSlips(key, each, 2));
    const nearest = near ? `The nearest is "${near}". ` : "";
    return `${nearest}Add them to the roster or, if they are on it, give the source ${line("their reference")}.`;
  }

  private betterColumn(
    example: string,
    unknown: ReadonlySet<string>,
    table: StatedTable,
  ): string | undefined {
    const own = bestColumn(table, (cell) => this.owners.of(cell).length === 1, 0.5);
    if (own && ![table.source.columns.person ?? []].flat().map(cellKey).includes(cellKey(own))) {
      return `The cells of "${own}" fit the roster: give the source "person": ${JSON.stringify(own)}.`;
    }
    const rosters = this.tables.filter(({ source }) => gives(source, "role") && source !== table.source);
    for (const roster of rosters) {
      const other = bestColumn(roster, (cell) => unknown.has(referenceKey(cell)), 0);
      if (!other) continue;
      return `They are under "${other}" in ${roster.summary.file}: add that to its source's "also known as".`;
    }
    const [lookAlike] = this.lookingLike(example);
    return (
      lookAlike && `It looks like "${lookAlike.ref}", so the export may write references in another way.`
    );
  }
}
