// Follows the returns of one source back through the downloads, and settles what becomes of those that dropped out.
import { addPeriod, type IsoDate } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import type { Source } from "../model/layout.js";
import { referenceKey } from "../model/references.js";
import type { RowStatement, StatedTable } from "../model/stated-sources.js";
import { dayStated, type Fault } from "../model/statement.js";
import { isAboutReturns, placeOf, type Remembered, type Row } from "./rows.js";

/** A return, or a row that may be one and was not understood. */
interface Filing {
  row: Row;
  person: string;
  /** It is `null` for a row that was not understood. */
  filedOn: IsoDate | null;
  /** Equal for one person's rows of one filing day, and for a row that is still not understood. */
  key: string;
}

/** A folder may be named by the week's first day, and filled on a later one. */
const LEEWAY = { days: 7 };

/** A row of a grid has a return for each period, and each is followed by itself. */
function filingsOf(row: Row): Filing[] {
  const person = referenceKey(row.ref);
  const days = row.statements.flatMap((each) => (each.type === "return" ? dayStated(each.filedOn) : []));
  if (days.length === 0 && row.statements.some(isAboutReturns))
    return [{ row, person, filedOn: null, key: `${person}\n${placeOf(row).text}` }];
  return days.map((filedOn) => ({ row, person, filedOn, key: `${person}\n${filedOn}` }));
}

function firstDayOf(filings: readonly Filing[]): IsoDate | undefined {
  return filings.flatMap(({ filedOn }) => filedOn ?? []).sort()[0];
}

export class Returns {
  /** The keys of the later downloads' rows. Each replaces an earlier row, even if it gives no return itself. */
  private readonly keys = new Set<string>();
  /** The filing days of each person's returns in the later downloads. */
  private readonly days = new Map<string, IsoDate[]>();
  private readonly lost: (Filing & { isDeleted: boolean })[] = [];

  constructor(
    private readonly source: Source,
    /** The download that speaks for the source. */
    private readonly latest: IsoDate,
  ) {}

  /** Takes the download before those that it has, and gives the rows that it keeps. */
  add(
    day: IsoDate,
    rows: readonly Row[],
    tables: readonly StatedTable[],
    goes: (row: Row) => boolean,
  ): Row[] {
    const filings = rows.flatMap(filingsOf);
    const unseen = filings.filter(({ key }) => !this.keys.has(key));
    const lost = day === this.latest || unseen.length === 0 ? [] : this.settle(unseen, filings, goes);
    for (const each of lost) this.lost.push(each);

    for (const { key, person, filedOn } of unseen) {
      this.keys.add(structuredClone(key));
      if (filedOn && !this.days.get(person)?.push(filedOn)) this.days.set(structuredClone(person), [filedOn]);
    }
    for (const { ref, filedOn } of tables.flatMap(({ uncounted }) => uncounted))
      this.keys.add(structuredClone(`${referenceKey(ref)}\n${dayStated(filedOn)}`));
    return lost.map(({ row }) => row);
  }

  /** Of a download's filings, those that no later one has were deleted, mended, or reset with the form. */
  private settle(lacking: readonly Filing[], all: readonly Filing[], goes: (row: Row) => boolean) {
    const firstKept = firstDayOf(
      all.filter((each) => this.days.get(each.person)?.includes(each.filedOn ?? "")),
    );
    const isWhole = firstKept !== undefined && firstKept === firstDayOf(all);
    const keys = new Set(all.map(({ key }) => key));
    return lacking.flatMap((filing) => {
      const { row, person, filedOn } = filing;
      const own = this.days.get(person) ?? [];
      if (filedOn !== null) {
        const isDeleted = !goes(row) && [firstKept ?? filedOn, ...own].some((day) => day < filedOn);
        return { ...filing, isDeleted };
      }
      const isMended = isWhole || own.some((day) => day <= row.file.day && !keys.has(`${person}\n${day}`));
      return isMended ? [] : { ...filing, isDeleted: false };
    });
  }

  /** Adds the returns that the latest download lacks, but for those on rows that are remembered whole. */
  remember(remembered: Remembered): void {
    const { file, several } = this.source;
    const lost = this.lost.filter(({ row }) => !remembered.hasWhole(row));
    const message = `The download of ${this.latest} lacks ${counted(lost.length, "return")} that earlier ones have, such as this one. Say whether they still count, as when the form was reset or the export covers only recent months. In the layout: give the source "${file}" "several": true if they do, and "several": false if they do not.`;
    const undecided: Fault = { code: "lost_return", message };
    for (const { row, filedOn, isDeleted } of lost) {
      const detail = `a return in the download of ${row.file.day} is not in the latest`;
      const isOwn = (each: RowStatement) =>
        each.type === "return" ? dayStated(each.filedOn) === filedOn : isAboutReturns(each);
      const hold = (why: string) => {
        const message = `The return that ${row.ref} filed on ${filedOn} ${why}`;
        remembered.hold(row, "returns", { code: "lost_return", message }, detail);
      };
      if (several === undefined) remembered.hold(row, "returns", undecided, detail);
      else if (isDeleted)
        hold(
          `is in no download after ${row.file.day}, though earlier returns are, so it was deleted or changed. If it counts, add its row to the later downloads. If not, remove it from each download that has it. In the layout: if only its reference was corrected, give the right one under "values".`,
        );
      else if (filedOn && filedOn > addPeriod(row.file.day, LEEWAY))
        hold(
          `is dated after its download. Correct its date in each download that has it, or the folder's name.`,
        );
      else remembered.add(row, ...row.statements.filter(isOwn));
    }
  }
}
