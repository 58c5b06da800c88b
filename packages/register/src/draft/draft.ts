// The draft in its steps: find the tables, propose sources for those that have none, and describe them all.
import type { Layout, Source } from "../model/layout.js";
import { cellKey, fitsSource, gives } from "../model/layout-sources.js";
import { Refusal, type Row } from "../model/sheet.js";
import { spelledDate } from "../read/date-spellings.js";
import { sheetsOf } from "../table/read-sheets.js";
import { isRestrictedHeader } from "../table/restricted.js";
import { describeTable } from "./describe.js";
import { seriesOf } from "./file-names.js";
import { cellsFor, knownReferences } from "./people.js";
import { headersOf, type SourcedTable } from "./proposal.js";
import { headersNamed, propose } from "./propose.js";
import { columnsNamed, countValues, type ExportTable, headerScore, tableOf } from "./tables.js";
import type { DraftOptions, DraftQuestion, LayoutDraft } from "./types.js";

type TablesResult = { ok: true; tables: ExportTable[] } | { ok: false; why: string };

/** The order in which a source's keys read best. */
const KEY_ORDER: readonly (keyof Source)[] = [
  ...(["file", "sheet", "optional", "several", "encoding", "dateOrder", "columns", "periods"] as const),
  ...(["answers", "fixed", "values", "rows", "blank", "carry", "ignore"] as const),
];

function tablesIn(file: string, bytes: Uint8Array, options: DraftOptions): TablesResult {
  const sources = options.layout?.sources?.filter((source) => fitsSource(file, source)) ?? [];
  if (sources.length === 0 && /\.(?:json|md)$/i.test(file)) return { ok: false, why: "It is not a table." };
  const named = new Set(sources.flatMap(headersNamed).map(cellKey));
  const isNamed = (text: string) => named.size > 0 && named.has(cellKey(text));
  const encoding = sources[0]?.encoding ?? options.encoding;
  // The number of cells settles the separator only where no header is known.
  const score = (row: Row) => 10 * headerScore(row, isNamed) + Math.min(row.cells.length, 9);
  try {
    const sheets = sheetsOf(bytes, encoding ? { encoding } : {}, score);
    const tables = sheets.flatMap(
      (sheet, at) => tableOf(sheet, { file, position: { at, of: sheets.length } }, isNamed) ?? [],
    );
    if (sources.length > 0 && tables.length > 0) return { ok: true, tables };
    if (tables.some(({ columns }) => isRestrictedHeader(headersOf(columns)))) {
      return { ok: false, why: "It is a list of restricted entities, which is given beside the layout." };
    }
    const isProse =
      /\.txt$/i.test(file) &&
      !tables.some(({ columns }) => columns.filter(({ header }) => header.length < 40).length > 2);
    return tables.length > 0 && !isProse
      ? { ok: true, tables }
      : { ok: false, why: "It has no row of headers." };
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, why: error.diagnostic.message };
    throw error;
  }
}

function reads(source: Source, { file, sheet, position }: ExportTable): boolean {
  if (!fitsSource(file, source)) return false;
  return source.sheet === undefined || sheet === null
    ? position.at === 0
    : cellKey(source.sheet) === cellKey(sheet);
}

function pairs(sources: readonly Source[], tables: readonly ExportTable[]): SourcedTable[] {
  return tables.flatMap((table) =>
    sources.filter((source) => reads(source, table)).map((source) => ({ table, source })),
  );
}

/** Two zones that are 25 hours apart put a stamp on different days exactly when it gives its own offset. */
function hasOffset(text: string): boolean {
  return (
    JSON.stringify(spelledDate(text, "Pacific/Kiritimati")) !==
    JSON.stringify(spelledDate(text, "Pacific/Pago_Pago"))
  );
}

function* questionsOn(
  layout: Layout,
  read: readonly SourcedTable[],
  tables: readonly ExportTable[],
): Iterable<DraftQuestion> {
  const { sources = [] } = layout;
  const ask = (key: string, message: string) => ({ column: null, key, message, choices: [] });
  if (!sources.some((source) => gives(source, "role"))) {
    yield ask(
      "sources",
      "No file seems to list the firm's people. Is there an export with each person's ID or address, and their role?",
    );
  } else if (!sources.some((source) => gives(source, "filed"))) {
    yield ask(
      "sources",
      "No file was taken to hold returns, so nobody has filed. Which column has the day on which each return was filed?",
    );
  }
  for (const source of sources.filter(
    (each) => !each.optional && !tables.some((table) => reads(each, table)),
  )) {
    yield ask(
      "sources",
      `No file fits "${source.file}"${source.sheet ? ` with a sheet "${source.sheet}"` : ""}. Is it still to be downloaded?`,
    );
  }
  const dated = read
    .flatMap(({ table, source }) => columnsNamed(table, headersNamed(source)))
    .filter(({ shape }) => shape === "dates");
  const stamp = dated.flatMap(({ values }) => values.slice(0, 200)).find(({ value }) => hasOffset(value));
  if (stamp && !layout.timeZone) {
    yield ask(
      "timeZone",
      `In which time zone does the firm's day end? A stamp such as "${stamp.value}" may fall on another day there.`,
    );
  }
}

export function draftFrom(
  files: readonly { name: string; bytes: Uint8Array }[],
  options: DraftOptions,
): LayoutDraft {
  const { rulebooks = [], encoding } = options;
  // Left alone, the register would be named after the roster's file, whose date changes every week.
  const name = options.layout?.sources ? {} : { engagement: "The firm" };
  const before: Layout = { formatVersion: 1, ...name, ...options.layout };
  const found = files.map(({ name, bytes }) => ({ file: name, ...tablesIn(name, bytes, options) }));
  const tables = found.flatMap((each) => (each.ok ? each.tables : []));
  const given = pairs(before.sources ?? [], tables);

  const unread = tables.filter(({ file }) => !before.sources?.some((source) => fitsSource(file, source)));
  const proposals = propose(
    seriesOf(
      unread,
      files.map(({ name }) => name),
    ),
    given,
    rulebooks,
  );
  const drafted = proposals.filter((proposal) => proposal.isSource);
  for (const { source, table } of drafted) if (encoding && table.sheet === null) source.encoding = encoding;
  // Sources with nobody on the roster would be no layout, unless the roster's file is only absent.
  const all = [...(before.sources ?? []), ...drafted.map(({ source }) => source)];
  const sources = all.some((source) => gives(source, "role")) ? all : (before.sources ?? []);
  const inOrder = (source: Source) =>
    Object.fromEntries(
      KEY_ORDER.filter((key) => source[key] !== undefined).map((key) => [key, source[key]]),
    ) as unknown as Source;
  const layout: Layout = { ...before, ...(sources.length > 0 && { sources: sources.map(inOrder) }) };

  const read = pairs(sources, tables);
  const withRoles = read.filter(({ source }) => gives(source, "role"));
  const isOwnList = ({ source }: SourcedTable) =>
    !(["role until", "role from", "engagement"] as const).some((field) => gives(source, field));
  const known = knownReferences(withRoles.some(isOwnList) ? withRoles.filter(isOwnList) : withRoles);
  const roles = withRoles.flatMap((each) =>
    each.source.fixed?.role
      ? cellsFor(each, "person").map(() => each.source.fixed?.role ?? "")
      : cellsFor(each, "role"),
  );
  return {
    layout,
    tables: tables.flatMap((table) => {
      const own = read.filter((each) => each.table === table);
      const leftOut = proposals.find((proposal) => reads(proposal.source, table));
      if (own.length === 0) return [describeTable(table, undefined, leftOut, known)];
      return own.map(({ source }) =>
        describeTable(
          table,
          { source, index: sources.indexOf(source) },
          drafted.find((each) => each.source === source),
          known,
        ),
      );
    }),
    passedOver: found.flatMap((each) => (each.ok ? [] : [{ file: each.file, why: each.why }])),
    roster: [...known.values()].map((reference) => ({ reference, name: null })),
    mends: [],
    roles: countValues(roles.filter(Boolean)),
    questions: [...questionsOn(layout, read, tables)],
  };
}
