// One set of facts, as a plain register and as the exports of a firm that keeps them apart.
import type { Source, SourceField } from "@attest/register";
import type { NamedFile } from "@attest/register/files";
import type { Attester } from "@attest/rulebook";
import Papa from "papaparse";
import type { Random } from "../../src/testing/random.js";
import { workbook } from "../table/workbooks.js";

type Cells = Partial<Record<SourceField, string | null | undefined>>;

export interface Exports {
  sources: Source[];
  files: NamedFile[];
  /** How many rows of each file are to be read, and how many dropped. */
  rows: Map<string, { read: number; dropped: number }>;
}

const CHANGES = {
  role_vacated: "vacated",
  joined: "joined",
  joined_mid_cycle: "joined mid cycle",
  extended: "extended",
  waived: "waived",
};

function tablesOf(attesters: readonly Attester[], random: Random): Cells[][] {
  const email = (at: number) => `person${at}@firm.example`;
  const facts = <Fact>(listOf: (attester: Attester) => readonly Fact[], cellsOf: (fact: Fact) => Cells) =>
    attesters.flatMap((attester, at) =>
      listOf(attester).map((fact) => ({
        person: random.pick([attester.ref, email(at), email(at).toUpperCase()]),
        ...cellsOf(fact),
      })),
    );
  return [
    attesters.map(({ ref, role, cycleOpenedOn }, at) => ({
      person: ref,
      "also known as": email(at),
      role,
      "cycle opened": cycleOpenedOn,
    })),
    facts(
      ({ returns }) => returns,
      ({ filedOn, coversTo, declared }) => ({
        filed: filedOn,
        "covers to": coversTo,
        declared: declared as string | null,
      }),
    ),
    facts(
      ({ holdings }) => holdings,
      ({ relationship, acquiredOn, disposedOn }) => ({
        holding: relationship,
        acquired: acquiredOn,
        disposed: disposedOn,
      }),
    ),
    facts(
      ({ rosterEvents }) => rosterEvents,
      (event) => ({
        "roster change": CHANGES[event.kind],
        "change date": event.on,
        until: "until" in event ? event.until : null,
        note: "note" in event ? event.note : null,
      }),
    ),
  ];
}

/** Each kind of fact in up to three files, of any format, with its rows and columns in any order. */
export function splitIntoExports(attesters: readonly Attester[], random: Random): Exports {
  const exports: Exports = { sources: [], files: [], rows: new Map() };
  for (const table of tablesOf(attesters, random)) {
    const parts = random.between(1, 3);
    const shuffled = random.shuffled(table);
    for (let part = 0; part < parts; part++) {
      const kept = shuffled.filter((_, at) => at % parts === part);
      if (kept[0]) addExport(exports, kept, Object.keys(kept[0]) as SourceField[], random);
    }
  }
  return { ...exports, sources: random.shuffled(exports.sources), files: random.shuffled(exports.files) };
}

function addExport(
  { sources, files, rows }: Exports,
  kept: Cells[],
  fields: SourceField[],
  random: Random,
): void {
  const dateOrder = random.pick([undefined, "dmy", "mdy"] as const);
  const spelt = (cell: string | null | undefined) =>
    (cell ?? "").replace(
      /^(\d{4})-(\d\d)-(\d\d)$/,
      dateOrder ? { dmy: "$3/$2/$1", mdy: "$2/$3/$1" }[dateOrder] : "$&",
    );
  const drafts = kept
    .filter(() => random.oneIn(4))
    .map((cells) => ({ ...cells, person: `draft ${cells.person}` }));
  const order = random.shuffled([...fields, "status" as const]);
  const line = (status: string) => (cells: Cells) =>
    order.map((field) => (field === "status" ? status : spelt(cells[field])));
  const body = random.shuffled([...kept.map(line("Final")), ...drafts.map(line("Draft"))]);
  const grid = [order.map((field) => `THE ${field}`), ...body];

  const delimiter = random.pick([",", ";", "\t", null]);
  const name = `export-${files.length}.${delimiter ? "csv" : "xlsx"}`;
  const bytes = delimiter
    ? Buffer.from(`${Papa.unparse(grid, { delimiter })}\r\n`)
    : workbook({ Sheet1: grid });
  files.push({ name, bytes });
  rows.set(name, { read: kept.length, dropped: drafts.length });
  sources.push({
    file: name,
    columns: Object.fromEntries(fields.map((field) => [field, `The ${field}`])),
    rows: { "The status": { keep: ["final"], drop: ["draft"] } },
    ...(dateOrder && { dateOrder }),
  });
}
