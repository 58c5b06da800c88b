import { counted, inFigures } from "@attest/rulebook/internal";
import { isWithinSlips, shortened } from "../../model/characters.js";
import { cellKey, gives } from "../../model/layout-sources.js";
import type { Owner, Owners } from "../../model/owners.js";
import { LookAlikes, referenceKey } from "../../model/references.js";
import type { StatedTable } from "../../model/stated-sources.js";
import type { Fault } from "../../model/statement.js";
import { MAX_SUGGESTIONS } from "../unknown-people.js";

/** So many references that fit nobody show that the wrong column was read. */
const LEAST_REPEATS = 3;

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
    const affected = this.mayBe(written, ref);
    const translated = written === ref ? "" : `, which "values" make of "${shortened(written)}",`;
    const message = `"${shortened(ref)}"${translated} is not on the roster. ${this.advice(written, ref, affected)}`;
    const found = { fault: { code: "unknown_person", message, ref: written } as const, affected };
    this.found.set(key, found);
    return found;
  }

  /** Those whom a cell that fits nobody may be meant for. */
  mayBe(written: string, ref: string): Owner[] {
    return [...new Set([...this.owners.of(written), ...this.lookingLike(ref)])];
  }

  /** The one person whose reference is this number with zeros before it, if there is just one. */
  withZeros(ref: string): readonly Owner[] {
    const isPadded = ({ keys }: Owner) =>
      keys.some((key) => /^0\d+$/.test(key) && key.replace(/^0+/, "") === ref);
    const found = new Set(/^\d+$/.test(ref) ? this.lookingLike(ref).filter(isPadded) : []);
    return found.size === 1 ? [...found] : [];
  }

  /** The one error for a table of which most rows fit nobody. */
  wrongColumn(refs: readonly string[], table: StatedTable): Fault | null {
    const { source, summary, header } = table;
    const kept = summary.rows - summary.dropped;
    const keys = new Set(refs.length * 2 > kept ? refs.map(referenceKey) : []);
    const [example = ""] = refs;
    const fix = keys.size > 1 && !table.isInferred && this.betterColumn(example, keys, table);
    if (table.isInferred || (!fix && keys.size < LEAST_REPEATS)) return null;
    const column = [source.columns.person ?? []].flat().join('", "');
    const cause = `${inFigures(refs.length)} of the ${counted(kept, "row")} of ${summary.file} fit nobody on the roster, such as "${shortened(example)}", so its "person" column, "${column}", is probably the wrong one.`;
    const [clue, edit] = fix || [
      "",
      'give "person" a column whose cells the roster has as "person" or "also known as".',
    ];
    const message = `${cause} ${clue}Choose the column that says who each row is. In the layout: ${edit}`;
    return { code: "unknown_person", message, place: header };
  }

  /** Those whose reference or name looks like this one. */
  private lookingLike(ref: string): readonly Owner[] {
    if (!this.lookAlikes) {
      this.lookAlikes = new LookAlikes();
      for (const owner of this.owners.all) for (const key of owner.keys) this.lookAlikes.add(key, owner);
      for (const each of this.tables.flatMap(({ statements }) => statements)) {
        if (each.type !== "identity") continue;
        const [owner] = this.owners.of(each.ref, each.origin);
        for (const name of [each.name, ...(each.formerly ?? [])])
          if (owner && name) this.lookAlikes.add(referenceKey(name), owner);
      }
    }
    return this.lookAlikes.of(referenceKey(ref));
  }

  private advice(written: string, ref: string, [one, another]: readonly Owner[]): string {
    const inLayout = (to: string) =>
      this.tables[0]?.isInferred
        ? ""
        : ` In the layout: if they are on it, give the source "values": { "person": { ${JSON.stringify(written)}: ${JSON.stringify(to)} } }.`;
    if (one && another) {
      return `It looks like more than one person, such as "${one.ref}" and "${another.ref}". Say whose it is in the export.`;
    }
    if (one) {
      const hasLostZeros = this.withZeros(ref).length > 0;
      const why = hasLostZeros ? ", without the zeros that a spreadsheet drops from a number" : "";
      return `It looks like "${one.ref}"${why}. Correct the reference, or say that they are one person.${inLayout(one.ref)}`;
    }
    // Finding the nearest reference reads the whole roster, so only the first few are told it.
    const keys = this.found.size < MAX_SUGGESTIONS ? this.owners.all.flatMap((owner) => owner.keys) : [];
    const key = referenceKey(ref);
    const near =
      keys.find((each) => isWithinSlips(key, each, 1)) ?? keys.find((each) => isWithinSlips(key, each, 2));
    const nearest = near ? `The nearest is "${this.spelling(near)}". ` : "";
    return `${nearest}Correct the reference, or add the person to the roster.${inLayout("their reference")}`;
  }

  private spelling(key: string): string {
    return this.owners.of(key).find(({ ref }) => referenceKey(ref) === key)?.ref ?? key;
  }

  private betterColumn(
    example: string,
    unknown: ReadonlySet<string>,
    table: StatedTable,
  ): [clue: string, edit: string] | undefined {
    const own = bestColumn(table, (cell) => this.owners.of(cell).length === 1, 0.5);
    if (own && ![table.source.columns.person ?? []].flat().map(cellKey).includes(cellKey(own))) {
      return [`The cells of "${own}" fit the roster. `, `give the source "person": ${JSON.stringify(own)}.`];
    }
    const rosters = this.tables.filter(({ source }) => gives(source, "role") && source !== table.source);
    for (const roster of rosters) {
      const other = bestColumn(roster, (cell) => unknown.has(referenceKey(cell)), 0);
      if (!other) continue;
      return [
        `They are under "${other}" in ${roster.summary.file}. `,
        `add that to its source's "also known as".`,
      ];
    }
    const [lookAlike] = this.lookingLike(example);
    return (
      lookAlike && [
        `That one looks like "${lookAlike.ref}". `,
        'give the source "values" for its references.',
      ]
    );
  }
}
