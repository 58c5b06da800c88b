// Follows the returns of one source from download to download, and settles what becomes of those that drop out.
import type { IsoDate } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import type { Source } from "../model/layout.js";
import type { RowStatement, StatedTable } from "../model/stated-sources.js";
import { dayStated, type Fault } from "../model/statement.js";
import { detach, isAboutReturns, keyOf, placeOf, type Remembered, type Row } from "./rows.js";

/** One person's returns of one filing day, or a row that may be a return and was not understood. */
interface Filing {
  /** It is `null` for a row that was not understood. */
  filedOn: IsoDate | null;
  firstSeenOn: IsoDate;
  /** Its rows in the last download that had it. */
  rows: [Row, ...Row[]];
  /** The download that showed why it is gone: it was deleted, or else the form was reset. */
  gone: { on: IsoDate; isDeleted: boolean } | null;
}

/** A row of a grid has a return for each period, and each is followed by itself. */
function isPartOf({ filedOn }: Filing, statement: RowStatement): boolean {
  return statement.type === "return" ? dayStated(statement.filedOn) === filedOn : isAboutReturns(statement);
}

function earliest(a: IsoDate | undefined, b: IsoDate): IsoDate {
  return a !== undefined && a < b ? a : b;
}

export class Returns {
  private readonly filings = new Map<string, Filing>();
  private day: IsoDate = "";
  /** The first filing day of the last download that had a return. */
  private first: IsoDate | undefined;

  constructor(private readonly source: Source) {}

  /** `isListed` says whether the download still lists the person of a row. */
  add(
    day: IsoDate,
    rows: readonly Row[],
    tables: readonly StatedTable[],
    isListed: (row: Row) => boolean,
  ): void {
    // The first filing day of the returns that this download still has, and of each person's new ones.
    let firstKept: IsoDate | undefined;
    let first: IsoDate | undefined;
    const firstNew = new Map<string, IsoDate>();
    for (const row of rows) {
      const returns = row.statements.filter((each) => each.type === "return");
      if (returns.length === 0 && row.statements.some(isAboutReturns))
        this.note(row, null, placeOf(row).text);
      for (const filedOn of returns.map((each) => dayStated(each.filedOn))) {
        first = earliest(first, filedOn);
        if (this.note(row, filedOn, filedOn).firstSeenOn !== day) firstKept = earliest(firstKept, filedOn);
        else firstNew.set(row.key, earliest(firstNew.get(row.key), filedOn));
      }
    }
    for (const { ref, engagement, filedOn } of tables.flatMap(({ uncounted }) => uncounted)) {
      const key = `${keyOf(ref, engagement)}\n${dayStated(filedOn)}`;
      if (this.filings.get(key)?.rows[0].file.day !== day) this.filings.delete(key);
    }

    for (const [key, filing] of this.filings) {
      const {
        filedOn,
        rows: [row],
        gone,
      } = filing;
      if (gone || row.file.day === day) continue;
      for (const each of filing.rows) detach(each);
      // A download with no returns at all shows nothing of why.
      if (first === undefined || !isListed(row)) continue;
      const own = firstNew.get(row.key);
      const isMended = first <= (this.first ?? "") || (own !== undefined && own <= row.file.day);
      if (filedOn === null && isMended) this.filings.delete(key);
      else
        filing.gone = {
          on: day,
          isDeleted: filedOn !== null && earliest(own, firstKept ?? filedOn) < filedOn,
        };
    }
    this.day = day;
    this.first = first ?? this.first;
  }

  private note(row: Row, filedOn: IsoDate | null, what: string): Filing {
    const key = `${row.key}\n${what}`;
    let filing = this.filings.get(key);
    if (!filing) {
      filing = { filedOn, firstSeenOn: row.file.day, rows: [row], gone: null };
      this.filings.set(structuredClone(key), filing);
    } else if (filing.rows[0].file.day !== row.file.day) {
      filing.rows = [row];
      filing.gone = null;
    } else filing.rows.push(row);
    return filing;
  }

  /** Adds the returns that the last download lacks, but for those on rows that are remembered whole. */
  remember(remembered: Remembered): void {
    const { file, several } = this.source;
    const isWhole = (row: Row) => row.statements.every((each) => remembered.rows.get(row)?.has(each));
    const lost = [...this.filings.values()].filter(
      ({ rows: [row] }) => row.file.day !== this.day && !isWhole(row),
    );
    const message = `The download of ${this.day} lacks ${counted(lost.length, "return")} that earlier ones have, such as this one. Say whether they still count, as when the form was reset or the export covers only recent months. In the layout: give the source "${file}" "several": true if they do, and "several": false if they do not.`;
    const undecided: Fault = { code: "lost_return", message };
    for (const filing of lost) {
      const { filedOn, firstSeenOn, rows, gone } = filing;
      const [row] = rows;
      const detail = `a return in the download of ${row.file.day} is not in the latest`;
      if (several === undefined) remembered.hold(row, "returns", undecided, detail);
      else if (gone?.isDeleted) {
        const message = `The return that ${row.ref} filed on ${filedOn} is not in the download of ${gone.on}, which has earlier ones, so it was deleted or its date was changed. If it counts, add its row to the later downloads. If not, remove it from the downloads from ${firstSeenOn} to ${row.file.day}.`;
        remembered.hold(row, "returns", { code: "lost_return", message }, detail);
      } else {
        for (const each of rows)
          remembered.add(each, ...each.statements.filter((one) => isPartOf(filing, one)));
      }
    }
  }
}
