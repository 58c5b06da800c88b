// The memory of a firm's downloads. For each source, the latest download that has its file speaks. Earlier ones are
// taken one at a time, newest first, and only what the later ones lack is kept of each.
import type { IsoDate } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { isError } from "../model/diagnostics.js";
import type { Downloads } from "../model/downloads.js";
import type { Source } from "../model/layout.js";
import { gives } from "../model/layout-sources.js";
import type { ReadOptions } from "../model/options.js";
import type { StatedSources, StatedTable } from "../model/stated-sources.js";
import type { NoticeStatement } from "../model/statement.js";
import type { Download } from "./folder.js";
import { inferPasts } from "./past.js";
import { isList, People } from "./people.js";
import { Returns } from "./returns.js";
import { changesOn } from "./roles.js";
import { detach, Remembered, type Row, rowsOf } from "./rows.js";

const DAY_MS = 86_400_000;

type Stated = Extract<StatedSources, { ok: true }>;

class SourceMemory {
  readonly people: People | undefined;
  readonly returns: Returns | undefined;

  constructor(
    readonly source: Source,
    /** The latest download that has the source, and its tables. */
    readonly day: IsoDate,
    readonly tables: readonly StatedTable[],
  ) {
    if (gives(source, "role") || gives(source, "engagement")) this.people = new People(source);
    if (gives(source, "filed") && source.several !== false) this.returns = new Returns(source, day);
    this.add(day, tables);
  }

  /** Gives the rows that are kept. */
  add(day: IsoDate, tables: readonly StatedTable[]): Row[] {
    const { source, people, returns } = this;
    const rows = people || returns ? tables.flatMap((table) => rowsOf(table, day)) : [];
    const goes = (row: Row) => gives(source, "role") && people?.goesAfter(row) === true;
    return [...(people?.add(day, rows) ?? []), ...(returns?.add(day, rows, tables, goes) ?? [])];
  }
}

export class Memory {
  private readonly sources = new Map<Source, SourceMemory>();
  /** The errors about whole files of earlier downloads, which stand while any row of the file is used. */
  private readonly errors: NoticeStatement[] = [];

  /** `stated` is what the latest download and the files of none state. */
  constructor(
    private readonly latest: Download,
    private readonly stated: Stated,
  ) {}

  /** Takes the download before those that it has. */
  add(day: IsoDate, { tables: all, notices }: Stated): void {
    const { latest, stated } = this;
    this.errors.push(...structuredClone(notices.filter(({ diagnostic }) => isError(diagnostic))));
    for (const [source, tables] of groupBy(all, ({ source }) => source)) {
      // A source of one file may have moved out of the downloads. One of several may keep an archive beside them.
      const own = stated.tables.filter(
        (each) => each.source === source && (!source.several || latest.files.includes(each.summary.file)),
      );
      const memory =
        this.sources.get(source) ??
        (own.length > 0 ? new SourceMemory(source, latest.day, own) : new SourceMemory(source, day, tables));
      this.sources.set(source, memory);
      // An export that came out empty, and was followed by another, does not show that anybody went.
      if (day < memory.day && tables.some(({ summary }) => summary.rows > 0)) detach(memory.add(day, tables));
    }
  }

  /** All that is stated and remembered, and what a report says of the downloads. */
  recall(options: ReadOptions): { stated: Stated; account: Omit<Downloads, "read"> } {
    const { latest, stated } = this;
    const memories = [...this.sources.values()];
    const lists = memories.flatMap(({ source, people }) => (people && isList(source) ? people : []));
    const changes = changesOn(latest.day, lists);
    const older = memories.filter(({ day }) => day < latest.day);
    const present = [...stated.tables, ...older.flatMap(({ tables }) => tables)];

    const remembered = new Remembered();
    for (const { people, returns } of memories) {
      people?.remember(remembered);
      returns?.remember(remembered);
    }
    const people = memories.flatMap(({ people }) => [...(people?.listed.values() ?? [])]);
    const inferredRoles = inferPasts(people, present, remembered, options);
    const tables = [...present, ...remembered.tables()];
    const errors = this.errors.filter(({ place }) =>
      tables.some(({ summary }) => summary.file === place?.file),
    );

    const days = new Map(older.map(({ source, day }) => [source.file, day]));
    const age = (day: IsoDate) => (Date.parse(latest.day) - Date.parse(day)) / DAY_MS;
    const ages = Array.from(days, ([source, day]) => ({ source, day, daysOld: age(day) }));
    return {
      stated: { ...stated, tables, notices: [...stated.notices, ...errors] },
      account: { older: ages, ...changes, inferredRoles },
    };
  }
}
