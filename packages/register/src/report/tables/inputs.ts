// The tables that say what was read, how, and what was wrong with it.

import type { Outcome } from "../../check/outcome.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Extraction, SourceLine, SourceSummary } from "../../model/register.js";
import { type AuditFile, originOf } from "../audit-file.js";
import { omittedNotice } from "../cautions.js";
import { type DownloadNote, notesOn } from "../downloads.js";
import type { Counts } from "../report.js";
import { countStatuses, STATUS_LABELS, STATUSES } from "../statuses.js";
import { type Column, columnsOf, onlyIf, type Table } from "../table.js";
import { placeOf, settingsInWords } from "../wording.js";

interface CountsRow {
  label: string;
  asAt?: string;
  /** The register's own date, if it is another. A register cannot know of a return that was filed after it. */
  dated?: string | null;
  counts: Counts;
  people: number;
  review: string | number;
}

export function countsTable({ registers, tally: { totals, days }, labelOf }: AuditFile): Table<CountsRow> {
  const rows = registers.map(
    (checked): CountsRow => ({
      label: labelOf(checked),
      asAt: checked.asAt,
      dated: checked.register.asAt === checked.asAt ? null : checked.register.asAt,
      counts: countStatuses(checked.decisions),
      people: checked.register.attesters.length,
      review: checked.needsOwnerReview ? "Yes" : "No",
    }),
  );
  const all = {
    label: "All registers",
    counts: totals.counts,
    people: totals.people,
    review: totals.registersToReview,
  };
  return {
    name: "Counts",
    title: "Counts against the roster",
    intro:
      "Everybody on a roster has exactly one status, also if they are for review. Somebody on two rosters is counted on each here, and once in the headline.",
    columns: [
      { title: "Engagement", cell: ({ label }) => label },
      {
        title: "As at",
        type: "date",
        only: days.size === 1 ? "sheet" : undefined,
        under: "titled",
        cell: ({ asAt }) => asAt,
      },
      { title: "Register dated", only: "page", under: "titled", cell: ({ dated }) => dated },
      ...STATUSES.map(
        (status): Column<CountsRow> => ({
          title: STATUS_LABELS[status],
          type: "figure",
          cell: ({ counts }) => counts[status],
        }),
      ),
      {
        title: "Total",
        type: "figure",
        cell: ({ counts }) => Object.values(counts).reduce((sum, count) => sum + count),
      },
      { title: "On the roster", type: "figure", cell: ({ people }) => people },
      { title: "Owner review", type: "figure", only: "sheet", cell: ({ review }) => review },
    ],
    rows: rows.length > 1 ? [...rows, all] : rows,
  };
}

type Origin = ReturnType<typeof originOf>;

const ORIGIN: Column<Origin>[] = [
  { title: "File", cell: ({ source }) => source },
  { title: "Engagement", under: "bare", cell: ({ engagementRef }) => engagementRef },
];

export function diagnosticsTable({ outcomes, hasSeveralRulebooks }: AuditFile): Table {
  type Item = Partial<Diagnostic> & Origin & { rulebook: string | null };
  const rows = outcomes.flatMap((outcome): Item[] => {
    const { source, engagementRef } = originOf(outcome);
    const message = omittedNotice(outcome);
    const said: Partial<Diagnostic>[] = [...outcome.diagnostics, ...(message ? [{ message }] : [])];
    const rulebook = outcome.ok ? outcome.rulebook.id : null;
    return said.map((each) => ({ ...each, source: each.file ?? source, engagementRef, rulebook }));
  });
  const columns: Column<Item>[] = [
    ...ORIGIN,
    ...onlyIf<Item>(hasSeveralRulebooks, {
      title: "Rulebook",
      under: "bare",
      cell: ({ rulebook }) => rulebook,
    }),
    { title: "Place", only: "page", under: "bare", cell: ({ line, sheet }) => placeOf({ line, sheet }) },
    { title: "Severity", cell: ({ severity }) => severity && { code: severity, label: severity } },
    { title: "Code", under: "bare", cell: ({ code }) => code },
    { title: "Sheet", only: "sheet", cell: ({ sheet }) => sheet },
    { title: "Line", only: "sheet", type: "figure", cell: ({ line }) => line },
    { title: "Column", only: "sheet", type: "figure", cell: ({ column }) => column },
    { title: "Cause and fix", cell: ({ message }) => message },
    { title: "As written", type: "quote", under: "bare", cell: ({ text }) => text },
  ];
  return { name: "Diagnostics", columns, rows };
}

export function inputsTable({ outcomes }: AuditFile): Table<Outcome> {
  return {
    name: "Inputs",
    columns: [
      ...columnsOf(ORIGIN, originOf),
      { title: "Checked", cell: ({ ok }) => (ok ? "Yes" : { code: "error", label: "No" }) },
      { title: "As at", type: "date", cell: (each) => (each.ok ? each.asAt : null) },
      { title: "Register dated", type: "date", cell: (each) => (each.ok ? each.register.asAt : null) },
      { title: "File SHA-256", cell: ({ sha256 }) => sha256 },
      { title: "Rulebook", cell: (each) => (each.ok ? each.rulebook.id : null) },
      { title: "Rulebook SHA-256", cell: (each) => (each.ok ? each.rulebookSha256 : null) },
      { title: "Register notes", cell: (each) => (each.ok ? each.register.note : null) },
      {
        title: "Read with",
        cell: (each) => (each.ok ? settingsInWords(each.readWith).map((pair) => pair.join(": ")) : null),
      },
    ],
    rows: outcomes,
  };
}

/** Each file, rulebook and setting once, however many registers share it. */
export function hashesTable({ outcomes, registers, tally }: AuditFile): Table<string[]> {
  const files = outcomes.flatMap(
    (each) => (each.ok && each.register.sources) || { file: originOf(each).source, sha256: each.sha256 },
  );
  const pairs = [
    ...(tally.downloads?.read ?? []).flatMap((day) => day.files.map(({ name, sha256 }) => [name, sha256])),
    ...files.map(({ file, sha256 }) => [file, sha256 ?? "The file could not be read."]),
    ...registers.map(({ rulebook, rulebookSha256 }) => [`Rulebook ${rulebook.id}`, rulebookSha256]),
    ...registers.flatMap(({ readWith }) => settingsInWords(readWith)),
  ];
  return {
    name: "Hashes",
    title: "Inputs",
    columns: [
      { title: "Input", cell: ([name]) => name },
      { title: "SHA-256, or setting", type: "quote", cell: ([, value]) => value },
    ],
    rows: new Map(pairs.map((pair) => [pair.join("\n"), pair])).values(),
  };
}

export function sourcesTable({ tally }: AuditFile): Table<SourceSummary> {
  return {
    name: "Sources",
    columns: [
      { title: "File", cell: ({ file }) => file },
      { title: "Sheet", under: "bare", cell: ({ sheet }) => sheet },
      { title: "Rows", type: "figure", cell: ({ rows }) => rows },
      { title: "Read", type: "figure", cell: ({ read }) => read },
      { title: "Dropped", type: "figure", cell: ({ dropped }) => dropped },
      { title: "Not understood", type: "figure", cell: ({ notUnderstood }) => notUnderstood },
      { title: "SHA-256", only: "sheet", cell: ({ sha256 }) => sha256 },
    ],
    rows: [...tally.sources.values()],
  };
}

export function downloadsTable({ tally }: AuditFile): Table<DownloadNote> {
  return {
    name: "Downloads",
    columns: [
      { title: "What", cell: ({ what }) => what },
      { title: "Who or which", cell: ({ who }) => who },
      { title: "Detail", cell: ({ detail }) => detail },
    ],
    rows: notesOn(tally.downloads),
  };
}

export function dismissedTable({ registers }: AuditFile): Table<SourceLine & { extraction: Extraction }> {
  const extractions = new Set(registers.flatMap(({ register }) => register.extraction ?? []));
  return {
    name: "Dismissed lines",
    columns: [
      { title: "File", cell: ({ extraction }) => extraction.source },
      { title: "Model", under: "bare", cell: ({ extraction }) => extraction.model },
      { title: "Line", type: "figure", cell: ({ line }) => line },
      { title: "Dismissed by the model as holding no fact", type: "quote", cell: ({ text }) => text },
    ],
    rows: [...extractions].flatMap((extraction) =>
      extraction.dismissed.map((line) => ({ extraction, ...line })),
    ),
  };
}

/** Whether a table of the inputs, whose rows are made beforehand, has any. */
export function hasRows({ rows }: Table): boolean {
  return Array.isArray(rows) && rows.length > 0;
}
