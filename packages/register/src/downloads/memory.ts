// The memory of a firm's downloads. It takes them one at a time, oldest first, and keeps of each only what a later
// one lacks. For each source, the latest download that has its file speaks.
import type { IsoDate } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { Downloads } from "../model/downloads.js";
import type { Source } from "../model/layout.js";
import { gives } from "../model/layout-sources.js";
import type { ReadOptions } from "../model/options.js";
import type { StatedTable } from "../model/stated-sources.js";
import { inferPasts } from "./past.js";
import { isList, listedAs, People } from "./people.js";
import { Returns } from "./returns.js";
import { keyOf, Remembered, type Row, rowsOf } from "./rows.js";

const DAY_MS = 86_400_000;

interface SourceMemory {
  /** The latest download that has the source, and its tables. */
  day: IsoDate;
  tables: StatedTable[];
  people: People | null;
  returns: Returns | null;
}

export class Memory {
  private readonly sources = new Map<Source, SourceMemory>();

  /** `isLast` says whether no later download has a source. */
  add(day: IsoDate, all: readonly StatedTable[], isLast: (source: Source) => boolean): void {
    for (const [source, tables] of groupBy(all, ({ source }) => source)) {
      const hasRoles = gives(source, "role");
      const { people, returns } = this.sources.get(source) ?? {
        people: hasRoles || gives(source, "engagement") ? new People(source) : null,
        returns: gives(source, "filed") && source.several !== false ? new Returns(source) : null,
      };
      this.sources.set(source, { day, tables, people, returns });
      // An export that came out empty does not show that anybody went.
      if ((!people && !returns) || (!isLast(source) && tables.every(({ summary }) => summary.rows === 0)))
        continue;
      const rows = tables.flatMap((table) => rowsOf(table, day));
      people?.add(day, rows);
      returns?.add(day, rows, tables, ({ key }: Row) => !hasRoles || !people?.listed.get(key)?.absence);
    }
  }

  /** All that the sources state, and what a report says of it. `outside` are the tables of no download. */
  recall(
    latest: IsoDate,
    outside: readonly StatedTable[],
    options: ReadOptions,
  ): { tables: StatedTable[]; account: Omit<Downloads, "read"> } {
    const order = ({ source }: StatedTable) => options.layout?.sources?.indexOf(source) ?? 0;
    const memories = [...this.sources.values()];
    const present = [...memories.flatMap(({ tables }) => tables), ...outside].sort(
      (a, b) => order(a) - order(b),
    );
    const people = memories.flatMap(({ people }) => [...(people?.listed.values() ?? [])]);
    const remembered = new Remembered();
    for (const { people, returns } of memories) {
      people?.remember(remembered);
      returns?.remember(remembered);
    }
    const inferredRoles = inferPasts(people, [...present, ...remembered.tables()], remembered, options);

    const older = [...this.sources]
      .filter(([, { day }]) => day !== latest)
      .map(([{ file }, { day }]) => ({
        source: file,
        day,
        daysOld: (Date.parse(latest) - Date.parse(day)) / DAY_MS,
      }));
    // A job history, or a form that asks for the engagement, is not where people come and go.
    const lists = [...this.sources].filter(
      ([source, { day, people }]) => people && day === latest && isList(source),
    );
    const changes = lists.map(([, { people }]) => (people as People).changes);
    const once = <Entry extends Downloads["went"][0]>(entries: Entry[]) =>
      [...groupBy(entries, ({ ref, engagement }) => keyOf(ref, engagement)).values()].map(([first]) => first);
    return {
      tables: [...present, ...remembered.tables()],
      account: {
        older: [...groupBy(older, ({ source }) => source).values()].map(([first]) => first),
        appeared: once(changes.flatMap(({ appeared }) => appeared.map(listedAs))),
        went: once(changes.flatMap(({ went }) => went.map(listedAs))),
        changedRole: once(changes.flatMap(({ changedRole }) => changedRole)),
        inferredRoles,
      },
    };
  }
}
