// The memory of a firm's downloads. It takes them one at a time, oldest first, and keeps of each only what a later
// one lacks. For each source, the latest download that has its file speaks.
import type { IsoDate } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { isError } from "../model/diagnostics.js";
import type { Downloads, ListedPerson } from "../model/downloads.js";
import type { Source } from "../model/layout.js";
import { gives } from "../model/layout-sources.js";
import type { ReadOptions } from "../model/options.js";
import type { StatedSources, StatedTable } from "../model/stated-sources.js";
import type { NoticeStatement } from "../model/statement.js";
import { type Download, hasSource } from "./folder.js";
import { inferPasts } from "./past.js";
import { isList, listedAs, People } from "./people.js";
import { Returns } from "./returns.js";
import { keyOf, Remembered, rowsOf } from "./rows.js";

const DAY_MS = 86_400_000;

type Stated = Extract<StatedSources, { ok: true }>;

interface SourceMemory {
  source: Source;
  /** The latest download that has the source, and its tables. */
  day: IsoDate;
  tables: StatedTable[];
  people: People | null;
  returns: Returns | null;
}

/** Two sources may list one person. */
function once<Entry extends ListedPerson>(entries: Entry[]): Entry[] {
  const byPerson = groupBy(entries, ({ ref, engagement }) => keyOf(ref, engagement));
  return Array.from(byPerson.values(), ([first]) => first);
}

export class Memory {
  private readonly sources = new Map<Source, SourceMemory>();
  /** The errors about whole files of earlier downloads, which stand while any row of the file is used. */
  private readonly errors: NoticeStatement[] = [];
  private inferredRoles: Downloads["inferredRoles"] = [];

  constructor(
    private readonly downloads: readonly Download[],
    readonly options: ReadOptions,
  ) {}

  addEarlier(day: IsoDate, { tables, notices }: Stated): void {
    this.errors.push(...structuredClone(notices.filter(({ diagnostic }) => isError(diagnostic))));
    this.add(day, tables);
  }

  /** Takes what the latest download and the files of none state, and gives that with all that is remembered. */
  recall(latest: Download, stated: Stated): Stated {
    // A source of one file may have moved out of the downloads. One of several may keep an archive beside them.
    const isFollowed = ({ source, summary }: StatedTable) =>
      source.several
        ? latest.files.includes(summary.file)
        : this.sources.has(source) || hasSource(latest, source);
    this.add(latest.day, stated.tables.filter(isFollowed));
    const memories = [...this.sources.values()];
    const older = memories.flatMap(({ day, tables }) => (day === latest.day ? [] : tables));
    const present = [...stated.tables, ...older];

    const remembered = new Remembered();
    for (const { people, returns } of memories) {
      people?.remember(remembered);
      returns?.remember(remembered);
    }
    const people = memories.flatMap(({ people }) => [...(people?.listed.values() ?? [])]);
    this.inferredRoles = inferPasts(people, [...present, ...remembered.tables()], remembered, this.options);
    const tables = [...present, ...remembered.tables()];
    const errors = this.errors.filter(({ place }) =>
      tables.some(({ summary }) => summary.file === place?.file),
    );
    return { ...stated, tables, notices: [...stated.notices, ...errors] };
  }

  /** What a report says of the downloads, once they have been recalled. */
  account(latest: IsoDate): Omit<Downloads, "read"> {
    const memories = [...this.sources.values()];
    const older = new Map(
      memories.filter(({ day }) => day < latest).map(({ source, day }) => [source.file, day]),
    );
    const changes = memories.flatMap(({ source, day, people }) =>
      people && day === latest && isList(source) ? people.changes : [],
    );
    const age = (day: IsoDate) => (Date.parse(latest) - Date.parse(day)) / DAY_MS;
    return {
      older: Array.from(older, ([source, day]) => ({ source, day, daysOld: age(day) })),
      appeared: once(changes.flatMap(({ appeared }) => appeared.map(listedAs))),
      went: once(changes.flatMap(({ went }) => went.map(listedAs))),
      changedRole: once(changes.flatMap(({ changedRole }) => changedRole)),
      inferredRoles: this.inferredRoles,
    };
  }

  private add(day: IsoDate, all: readonly StatedTable[]): void {
    for (const [source, tables] of groupBy(all, ({ source }) => source)) {
      const hasRoles = gives(source, "role");
      const { people, returns } = this.sources.get(source) ?? {
        people: hasRoles || gives(source, "engagement") ? new People(source) : null,
        returns: gives(source, "filed") && source.several !== false ? new Returns(source) : null,
      };
      this.sources.set(source, { source, day, tables, people, returns });
      // An export that came out empty, and was followed by another, does not show that anybody went.
      const isEmpty = tables.every(({ summary }) => summary.rows === 0);
      if (isEmpty && this.downloads.some((each) => each.day > day && hasSource(each, source))) continue;
      const rows =
        (people || returns) && this.downloads.length > 1 ? tables.flatMap((table) => rowsOf(table, day)) : [];
      people?.add(day, rows);
      returns?.add(day, rows, tables, ({ key }) => !hasRoles || !people?.listed.get(key)?.absence);
    }
  }
}
