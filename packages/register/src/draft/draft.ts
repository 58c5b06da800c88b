// The draft in its steps. For each download, the latest first: find its tables, propose sources for those that have
// none, and mend the sources of the rest. Only the latest table of each export is kept, and described at the end.

import { firmFolder } from "../downloads/folder.js";
import type { Layout, Source } from "../model/layout.js";
import { baseName, cellKey, fitsSource, gives } from "../model/layout-sources.js";
import { countValues } from "../table/cell-kinds.js";
import { quoted } from "../table/header.js";
import { isPersonHeader } from "../table/quiet.js";
import type { Firm } from "./account.js";
import { describeLeftOut, describeRead } from "./describe.js";
import { askedOfSource, choice, edited, inSource, question } from "./edits.js";
import { fitsOnly, patternOf, seriesOf, tablesIn, widened } from "./files.js";
import { type Mend, mendsBetween, mendsFor } from "./mends.js";
import type { Proposal } from "./proposal.js";
import { propose, proposeAgain } from "./propose.js";
import { cellQuestions, layoutQuestions } from "./questions.js";
import { Roster } from "./roster.js";
import { type Read, reads, rostersIn, SourcedTable } from "./sourced.js";
import { dateOrderOf, type ExportTable } from "./tables.js";
import type { DraftOptions, DraftQuestion, LayoutDraft } from "./types.js";

type File = { name: string; bytes: Uint8Array };

/** The order in which a source's keys read best. */
const KEY_ORDER: readonly string[] = [
  ...["file", "sheet", "optional", "several", "encoding", "dateOrder", "columns", "periods"],
  ...["answers", "alsoHeaded", "fixed", "values", "rows", "blank", "carry", "ignore"],
];

function inOrder(source: Source): Source {
  const entries = Object.entries(source).sort(([a], [b]) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(b));
  return Object.fromEntries(entries) as Source;
}

class Drafting {
  private readonly given: readonly Source[];
  /** The given sources with their mends made, and then those that have been drafted. */
  private readonly sources: Source[];
  private readonly firm: Firm;
  private readonly draft: Pick<LayoutDraft, "passedOver" | "roles" | "mends">;
  /** The latest table of each export. */
  private readonly latest: ExportTable[] = [];
  /** For each source that has had a table, what a first draft makes of the latest. */
  private readonly fresh = new Map<number, Proposal>();
  /** The sources that the latest download has a file for. */
  private found: ReadonlySet<number> = new Set();
  /** Those that an earlier download has a file for. */
  private readonly inEarlier = new Set<number>();
  private readonly leftOut: Proposal[] = [];
  /** What the earlier downloads ask: one question for each source, column and key. */
  private readonly earlier = new Map<string, DraftQuestion>();

  constructor(
    options: DraftOptions,
    private readonly hasDownloads: boolean,
  ) {
    this.given = options.layout?.sources ?? [];
    this.sources = [...this.given];
    this.draft = { passedOver: [], roles: [], mends: [] };
    this.firm = { ...options, rulebooks: options.rulebooks ?? [], roster: new Roster() };
  }

  addDownload(files: readonly File[], isLatest: boolean): void {
    const { draft, firm } = this;
    const tables = files.flatMap(({ name, bytes }) => {
      const fitting = this.sources.filter((source) => fitsSource(name, source));
      const found = tablesIn(name, bytes, fitting, firm.encoding ?? firm.layout?.encoding);
      if (typeof found === "string") draft.passedOver.push({ file: name, why: found });
      return typeof found === "string" ? [] : found;
    });
    const names = files.map(({ name }) => name);
    const unmet = tables.filter(({ file }) => !this.leftOut.some(({ source }) => fitsSource(file, source)));
    const seen = new Set(this.fresh.keys());
    this.followRenamed(unmet, names);
    this.mendSources(tables, seen);
    this.draftUnread(unmet, names, isLatest);
    if (isLatest) this.found = new Set(this.fresh.keys());

    const read = this.read(tables);
    for (const { index } of isLatest ? [] : read) this.inEarlier.add(index);
    for (const each of read) if (seen.has(each.index)) this.compareEarlier(each, read);
    for (const roster of rostersIn(read)) this.addPeople(roster, seen.has(roster.index));
    const listed = new Set(draft.roles.map(({ value }) => cellKey(value)));
    const roles = countValues(read.flatMap((each) => each.cellsFor("role").filter(Boolean)));
    draft.roles.push(...roles.filter(({ value }) => !listed.has(cellKey(value))));
    const isSeen = (table: ExportTable) =>
      [...seen].some((index) => fitsSource(table.file, this.sources[index] as Source));
    this.latest.push(...unmet.filter((table) => !isSeen(table)));
  }

  private read(tables: readonly ExportTable[]): Read[] {
    return tables.flatMap((table) => {
      const reading = [...this.sources.entries()].filter(([, source]) => reads(source, table));
      return reading.map(([index, source]) => {
        const others = reading.flatMap(([at, other]) => (at === index ? [] : other));
        return Object.assign(new SourcedTable(table, source, others), { index });
      });
    });
  }

  private unread(tables: readonly ExportTable[]): ExportTable[] {
    return tables.filter(({ file }) => !this.sources.some((source) => fitsSource(file, source)));
  }

  /** A source that this draft has made is simply changed. To a given one, the change is proposed. */
  private mend(index: number, { file }: ExportTable, { message, edits }: Mend): void {
    this.sources[index] = edited(this.sources[index] as Source, edits);
    if (index < this.given.length) this.draft.mends.push({ file, message, edits: inSource(index, edits) });
  }

  /** The pattern by which a source would find a table's file. The earlier downloads keep the name that they had. */
  private patternFor(source: Source, { file }: ExportTable): string {
    return this.hasDownloads ? widened(source.file, file) : patternOf(file);
  }

  /** A source that has no file follows the one unread file that has just its columns. */
  private followRenamed(tables: readonly ExportTable[], names: readonly string[]): void {
    const unread = this.unread(tables);
    for (const [index, source] of this.sources.entries()) {
      if (source.optional || names.some((name) => fitsSource(name, source))) continue;
      const isAlike = (read: SourcedTable) =>
        read.lostHeaders().length === 0 &&
        read.unnamedColumns().every(({ header }) => isPersonHeader(header));
      const [table, another] = unread.filter(
        (each) => reads({ ...source, file: "*" }, each) && isAlike(new SourcedTable(each, source)),
      );
      if (!table || another) continue;
      const pattern = this.patternFor(source, table);
      const message = `It has the columns of ${quoted(source.file)}, and is taken for that export under another name.`;
      if (fitsOnly(pattern, [table.file], names))
        this.mend(index, table, { message, edits: [{ path: ["file"], set: pattern }] });
    }
  }

  private mendSources(tables: readonly ExportTable[], seen: ReadonlySet<number>): void {
    const hasNewForm = [...this.found].some(
      (index) => index >= this.given.length && gives(this.sources[index] as Source, "filed"),
    );
    for (const table of tables) {
      for (const read of this.read([table])) {
        const { index, source } = read;
        const rosters = rostersIn(this.read(tables));
        const fresh = proposeAgain({ table, source }, rosters, this.firm);
        const firm = { ...this.firm, roster: new Roster(gives(source, "filed") ? rosters : []) };
        const isLatest = !seen.has(index);
        for (const mend of mendsFor(read, { fresh, isLatest, firm })) this.mend(index, table, mend);
        if (isLatest) this.fresh.set(index, fresh);
        const isOldForm = isLatest && hasNewForm && gives(source, "filed") && !gives(source, "role");
        const message = "A new form has taken its place, so later downloads need not have it.";
        if (isOldForm && !source.optional)
          this.mend(index, table, { message, edits: [{ path: ["optional"], set: true }] });
      }
    }
  }

  private draftUnread(tables: readonly ExportTable[], names: readonly string[], isLatest: boolean): void {
    const given = this.read([...tables, ...this.latest]);
    const proposals = propose(seriesOf(this.unread(tables), names, this.firm.encoding), given, this.firm);
    // Sources with nobody on the roster would be no layout, unless the roster's file is only absent.
    const sources = [...this.sources, ...proposals.map(({ source }) => source)];
    const hasRoster = sources.some((source) => gives(source, "role"));
    for (const proposal of proposals) {
      if (!isLatest) proposal.edit({ path: ["optional"], set: true });
      if (hasRoster && proposal.hasFacts && !proposal.doubt)
        this.fresh.set(this.sources.push(proposal.source) - 1, proposal);
      else this.leftOut.push(proposal);
    }
  }

  private askOfEarlier({ index, table }: Read, asked: DraftQuestion): void {
    const key = `${index} ${asked.column} ${asked.key}`;
    if (!this.earlier.has(key))
      this.earlier.set(key, askedOfSource(index, { ...asked, message: `${table.file}: ${asked.message}` }));
  }

  private compareEarlier(read: Read, download: readonly Read[]): void {
    const { table, source, index } = read;
    const dateOrder = index >= this.given.length && !source.dateOrder && dateOrderOf(table);
    if (dateOrder) this.sources[index] = { ...source, dateOrder };
    const latest = this.read(this.latest).filter((each) => each.index === index);
    for (const mend of mendsBetween(read, latest)) this.mend(index, table, mend);
    const spare = read.unnamedColumns().filter(({ values }) => values.length > 0);
    const roster = new Roster(spare.length > 0 ? rostersIn(download) : []);
    for (const asked of cellQuestions(read, spare, { ...this.firm, roster })) this.askOfEarlier(read, asked);
  }

  private addPeople(read: Read, isEarlier: boolean): void {
    const [people, left] = [read.cellsFor("person"), read.cellsFor("left")];
    const gone = this.firm.roster.add(read).flatMap((row) => (left[row] ? [] : (people[row] as string)));
    if (!isEarlier || gone.length === 0 || read.source.absent) return;
    const message = `Later downloads lack ${quoted(gone)}, and give no day of leaving. Does this export leave out those who have left?`;
    const hasLeft = choice("Whoever is no longer listed has left", { path: ["absent"], set: "left" });
    this.askOfEarlier(read, question(null, "absent", message, [hasLeft]));
  }

  /** Asks about a source that the latest download has no file for. It may be one that no given source reads. */
  private askWhere(source: Source, index: number): DraftQuestion {
    const path = ["sources", index];
    // A source that was drafted for the renamed file may have been saved already.
    const isNew = (each: Source, at: number) =>
      at >= this.given.length || (at > index && !this.inEarlier.has(at) && !gives(each, "closes"));
    const unclaimed = this.latest.filter(({ file }) =>
      this.sources.every((each, at) => !fitsSource(file, each) || isNew(each, at)),
    );
    const renamings = unclaimed
      .filter((table) => fitsOnly(this.patternFor(source, table), [table.file], [table.file]))
      .map((table) =>
        choice(
          `It is now called ${quoted(baseName(table.file))}`,
          { path: [...path, "file"], set: this.patternFor(source, table) },
          ...this.read([table])
            .reverse()
            .map((own) => ({ path: ["sources", own.index], unset: true as const })),
        ),
      );
    const message = `No file fits "${source.file}"${source.sheet ? ` with a sheet "${source.sheet}"` : ""}. Is it still to be downloaded?`;
    const optional = choice("It need not be there", { path: [...path, "optional"], set: true });
    const stop = choice("Stop reading it", { path, unset: true });
    return question(null, "optional", message, [...renamings, optional, stop]);
  }

  finish(): LayoutDraft {
    const { firm, given } = this;
    const sources = this.sources.map((source, index) => given[index] ?? inOrder(source));
    const tables = this.latest.flatMap((table) => {
      const leftOut = this.leftOut.find(({ source }) => reads(source, table));
      const described = this.read([table]).map((read) =>
        describeRead(read, sources[read.index] as Source, this.fresh.get(read.index), firm),
      );
      return described.length > 0 ? described : describeLeftOut(table, leftOut, sources.length);
    });
    for (const { source, questions } of tables)
      for (const { column, key } of questions) this.earlier.delete(`${source} ${column} ${key}`);
    // Left alone, the register would be named after the roster's file, whose date changes every week.
    const before: Layout = {
      formatVersion: 1,
      ...(given.length === 0 && { engagement: "The firm" }),
      ...firm.layout,
    };
    const whole = layoutQuestions({ ...before, sources: this.sources }, this.read(this.latest));
    const absent = this.sources.flatMap((source, index) =>
      source.optional || this.found.has(index) ? [] : this.askWhere(source, index),
    );
    const layout = sources.length > 0 ? { ...before, sources } : before;
    const questions = [...absent, ...whole, ...this.earlier.values()];
    return { layout, tables, ...this.draft, roster: firm.roster.people, questions };
  }
}

export function draftFrom(files: readonly File[], options: DraftOptions): LayoutDraft {
  const names = files.map(({ name }) => name);
  const downloads = firmFolder(names, "")?.downloads.filter((each) => each.files.length > 0) ?? [];
  const earlier = downloads.slice(0, -1).reverse();
  // The files that are in no download are read with the latest.
  const age = new Map(earlier.flatMap((each, at) => each.files.map((name) => [name, at + 1] as const)));
  const drafting = new Drafting(options, downloads.length > 0);
  for (let at = 0; at <= earlier.length; at++) {
    const download = files.filter(({ name }) => (age.get(name) ?? 0) === at);
    drafting.addDownload(download, at === 0);
  }
  return drafting.finish();
}
