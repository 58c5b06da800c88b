// Follows the people of one source back through the downloads: when each was listed, in which role, and since when.
import type { IsoDate } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { Source } from "../model/layout.js";
import { gives } from "../model/layout-sources.js";
import { isListing } from "../model/owners.js";
import { referenceKey } from "../model/references.js";
import { dayStated } from "../model/statement.js";
import { aboutRow, isAboutReturns, type Remembered, type Row } from "./rows.js";

/** A download that lacks some people, and how many the one before it listed. Those who went together share it. */
export interface Absence {
  on: IsoDate;
  listedBefore: number;
}

/** Downloads that follow one another, and give somebody the same role, joinings and leavings. */
export interface Stretch {
  /** Their rows in the last of those downloads. */
  rows: [Row, ...Row[]];
  /** What the downloads agree in. */
  gist: string;
  firstSeenOn: IsoDate;
  downloads: number;
  /** The next download, if it lacks them. */
  absence: Absence | null;
}

/** One person in one source, on the firm's roster or on one engagement. Their latest stretch comes first. */
export type Listed = [Stretch, ...Stretch[]];

/** The days of the joinings or the vacancies on some rows, in order. */
export function movements(rows: readonly Row[], kind: "joined" | "role_vacated"): IsoDate[] {
  const days: IsoDate[] = [];
  for (const { statements } of rows) {
    for (const each of statements) {
      if (each.type === "change" && each.kind.startsWith(kind) && each.on) days.push(dayStated(each.on));
    }
  }
  return days.sort();
}

/** The role that has no end. Of several, it is that of the latest spell, or the one that began last. */
export function presentRole(rows: readonly Row[]): { role: string; row: Row } | undefined {
  let present: { role: string; row: Row; since: string } | undefined;
  for (const row of rows) {
    const listing = row.statements.find(isListing);
    if (!listing?.role || (listing.type === "datedRole" && listing.until)) continue;
    const from = listing.type === "datedRole" ? dayStated(listing.from) : null;
    const since = from ?? movements([row], "joined").at(-1) ?? "";
    if (!present || since > present.since) present = { role: listing.role, row, since };
  }
  return present;
}

/** A roster or a staffing list, as opposed to a job history, or a form that asks for the engagement. */
export function isList(source: Source): boolean {
  if (!gives(source, "role")) return gives(source, "engagement") && !gives(source, "filed");
  return !gives(source, "role until") && (!gives(source, "role from") || gives(source, "joined"));
}

export class People {
  readonly listed = new Map<string, Listed>();
  /** The earliest download that has been added. */
  since: IsoDate | undefined;

  constructor(private readonly source: Source) {}

  /** Takes the download before those that it has, and gives the rows that it keeps. */
  add(day: IsoDate, all: readonly Row[]): Row[] {
    const people = groupBy(
      all.filter(({ ref }) => ref !== ""),
      ({ key }) => key,
    );
    const lacking = this.since ? { on: this.since, listedBefore: people.size } : null;
    const kept: Row[][] = [];
    for (const [key, rows] of people) {
      const role = referenceKey(presentRole(rows)?.role ?? "");
      const gist = [role, movements(rows, "joined"), movements(rows, "role_vacated")].join("\n");
      const person = this.listed.get(key);
      const later = person?.at(-1);
      const absence = later?.firstSeenOn === this.since ? null : lacking;
      if (person) keepReferences(person[0].rows[0], rows[0]);
      if (later?.gist === gist && !absence) {
        later.firstSeenOn = day;
        later.downloads += 1;
        continue;
      }
      const stretch = { rows, gist, firstSeenOn: day, downloads: 1, absence };
      if (person) person.push(stretch);
      else this.listed.set(structuredClone(key), [stretch]);
      kept.push(rows);
    }
    this.since = day;
    return kept.flat();
  }

  /** Whether the next download lacks the person of a row that has just been added. */
  goesAfter({ key, file }: Row): boolean {
    const stretch = this.listed.get(key)?.at(-1);
    return stretch?.rows[0].file.day === file.day && stretch.absence !== null;
  }

  /** Somebody who is absent stays, with their last rows. Where those give no role, their returns are not kept here. */
  remember(remembered: Remembered): void {
    const hasRoles = gives(this.source, "role");
    for (const [key, person] of this.listed) {
      const { absence } = person[0];
      if (!absence) continue;
      // A joining that had yet to come was called off, so the person is as they were before it.
      const isReal = ({ rows, absence }: Stretch) =>
        (movements(rows, "joined")[0] ?? "") < (absence?.on ?? rows[0].file.day);
      const last = this.source.absent ? person.findIndex(isReal) : 0;
      if (last < 0) {
        this.listed.delete(key);
        continue;
      }
      person.splice(0, last);
      person[0].absence ??= absence;
      for (const row of person[0].rows) {
        // That they have gone is later news than any status.
        for (const each of row.statements) if (each.type === "identity") each.inPost = undefined;
        const kept = row.statements.filter((each) => hasRoles || !isAboutReturns(each));
        remembered.add(row, ...kept, { ...aboutRow(row), type: "identity", name: null, alsoKnownAs: [] });
      }
    }
  }
}

/** An old address is not taken to be theirs, since it may have passed to somebody else. It only shows whom to ask. */
function keepReferences(latest: Row, earlier: Row): void {
  const [is, was] = [latest, earlier].map((row) => row.statements.find((each) => each.type === "identity"));
  if (!is || !was) return;
  const lost = was.alsoKnownAs.filter((ref) => !is.alsoKnownAs.includes(ref) && !is.formerly?.includes(ref));
  if (lost.length > 0) is.formerly = [...(is.formerly ?? []), ...structuredClone(lost)];
}
