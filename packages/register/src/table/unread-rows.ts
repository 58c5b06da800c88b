// Rows of a plain sheet that give no fact where they stand. One that seems to be somebody's must not pass unnoticed.
import { type Field, findRole, type Rulebook } from "@attest/rulebook";
import { shortened } from "../model/characters.js";
import type { Place } from "../model/place.js";
import { likeness, referenceKey } from "../model/references.js";
import { type Cell, cellAt, type Row } from "../model/sheet.js";
import type { Fault, Statement } from "../model/statement.js";
import { ListedRefs } from "../read/listed-refs.js";
import { isEmail, isUnfinishedState, isYesOrNo, kindByName, looksLikeDate } from "./cell-kinds.js";
import { type ColumnNames, DATE_COLUMNS, fieldsOf } from "./columns.js";
import type { Engagement } from "./engagements.js";
import { factColumns, fieldsAtStake, isListing, isOutOfLine, listsOf, placeOf, textsIn } from "./row.js";
import { type Entry, type PlacedRow, readEntry, type Table } from "./scan.js";
import type { FileNotice } from "./unread-columns.js";

/** The template's sheet of advice, which is no part of the register. */
export const GUIDE_SHEET = "How to fill in";

const MAX_NAME_WORDS = 5;
/** A cell that says what the rest of its row is, as on a cover sheet. */
const LABEL = /:$|\bby$|^(?:prepared|reviewed|approved|owner|contact|author|total)\b/i;
const PEOPLE = /^(?:who|names|people|staff|colleagues?|members?|individuals?)$/i;
const CHOICES = /\b(?:status(?:es)?|types?|kinds?|categor(?:y|ies)|options?|answers?)$/i;
const QUANTITY = /^\d{1,2}$|^[\d.,]+ ?(?:%|days?|weeks?|months?|years?|people)$/i;

/** Every reference of those on a register's roster. */
function listedIn({ entries }: Engagement): string[] {
  const refs: string[] = [];
  for (const entry of entries) {
    const { person, "also known as": others } = entry.values;
    if (person && isListing(entry)) refs.push(person);
    if (person && others) refs.push(...others.split(";"));
  }
  return refs;
}

/** Who is on which of a file's rosters. It is worked out only if it is asked, which in most files it never is. */
export class Rosters {
  private byKey: Map<string, Engagement[]> | undefined;

  constructor(readonly engagements: readonly Engagement[]) {}

  listing(ref: string): readonly Engagement[] {
    this.byKey ??= this.index();
    return this.byKey.get(referenceKey(ref)) ?? [];
  }

  private index(): Map<string, Engagement[]> {
    const byKey = new Map<string, Engagement[]>();
    for (const engagement of this.engagements) {
      for (const key of listedIn(engagement).map(referenceKey)) {
        const listing = byKey.get(key) ?? [];
        if (listing.at(-1) !== engagement) listing.push(engagement);
        byKey.set(key, listing);
      }
    }
    return byKey;
  }
}

function unread(
  origin: Place,
  fault: Fault | null,
  refs: readonly string[],
  fields: readonly Field[],
): Statement {
  return { type: "unread", origin, fault, refs, fields };
}

/** A row with a blank `person` beside a name would otherwise drop out of the register unseen. */
function namedWithoutReference(entry: Entry, names: ColumnNames): Statement[] {
  const isOwn = (title: string) =>
    names.meaningOf(title)?.column === "person" || kindByName(title) === "reference";
  const name = [...entry.header.unreadAt]
    .map(([at, title]) => entry.unread?.[at] && isOwn(title) && entry.unread[at])
    .find(Boolean);
  if (!name) return [];
  const message = `This row has "${shortened(name)}" and no "person". Give them a reference, or remove the row.`;
  return [unread(placeOf(entry, "person"), { code: "unreadable_line", message }, [], [])];
}

/** Finds the rows of a table that are of nobody on the roster, or whose person may stand in another column. */
export function checkOwnerless(engagement: Engagement, names: ColumnNames): void {
  const { entries, out } = engagement;
  let roster: ListedRefs | undefined;
  const isListed = (ref: string) => {
    roster ??= new ListedRefs(listedIn(engagement));
    return roster.has(ref);
  };
  const countAgainst = (entry: Entry, refs: readonly string[]) => {
    const named = [...refs, ...[...textsIn(entry)].filter(isListed)];
    if (named.length > 0) out.push(unread(entry.place, null, named, fieldsAtStake(entry)));
  };

  let above: Entry | undefined;
  for (const entry of entries) {
    const { person } = entry.values;
    if (!person) {
      // A row that names nobody may be the rest of the one above, unless it tries to list somebody else.
      const isOthers = isListing(entry) && entry.flaws.some(({ column }) => column === "person");
      const owner = !isOthers && above?.header === entry.header && above.values.person;
      if (factColumns(entry).length > 0 || isOutOfLine(entry)) countAgainst(entry, owner ? [owner] : []);
      else if (entry.unread && entry.flaws.length === 0)
        for (const each of namedWithoutReference(entry, names)) out.push(each);
      continue;
    }
    above = entry;
    if (isOutOfLine(entry)) {
      // Nothing can push the first cell of a line out of its place.
      if (entry.positions.get("person") !== 1) countAgainst(entry, []);
    } else if (!isListing(entry) && factColumns(entry).length === 0 && !isListed(person)) {
      // Somebody who is named and no more would otherwise drop out of the register unseen.
      const message = `"${shortened(person)}" is not on the roster. Give them a role, or remove the row.`;
      out.push(unread(placeOf(entry, "person"), { code: "unknown_person", message, ref: person }, [], []));
    }
  }
}

/**
 * An engagement with nobody on its roster is a failure. It may also be no engagement at all, but rows of another
 * that have slipped sideways, or whose engagement is mistyped. So its rows count against those whom they name.
 */
export function checkRosterlessRows(rosters: Rosters): void {
  const hasRoster = ({ entries }: Engagement) =>
    entries.some((entry) => entry.values.person && isListing(entry));
  const lookOf = ({ ref }: Engagement) => likeness(referenceKey(ref ?? ""));
  const byLook = new Map(rosters.engagements.filter(hasRoster).map((each) => [lookOf(each), each]));
  if (byLook.size === 0) return;
  // Somebody may be on every roster, so the first row that they are out of place in stands for the rest.
  const outOfPlace = new Set<string>();
  for (const rosterless of rosters.engagements.filter((each) => !hasRoster(each))) {
    const lookAlike = byLook.get(lookOf(rosterless));
    for (const entry of rosterless.entries) {
      const countAgainst = (ref: string, { out }: Engagement) => {
        const message = `This row names ${ref.trim()}, and is not read: its engagement, "${shortened(rosterless.ref ?? "")}", has no roster. Correct the engagement, or move the cells under their own names.`;
        out.push(unread(entry.place, { code: "unreadable_line", message }, [ref], listsOf(entry)));
      };
      const { person } = entry.values;
      if (person && lookAlike && rosters.listing(person).includes(lookAlike)) countAgainst(person, lookAlike);
      for (const text of textsIn(entry)) {
        const listing = text.trim() === person || outOfPlace.has(text) ? [] : rosters.listing(text);
        if (listing.length > 0) outOfPlace.add(text);
        for (const engagement of listing) countAgainst(text, engagement);
      }
    }
  }
}

/** Whom a row might be about: what any cell says, or what its first cell starts with. */
function possibleRefs({ row }: PlacedRow): string[] {
  const texts = row.cells.map(({ text }) => text);
  const words = (texts[0] as string).split(/[\s,;:|]+/, MAX_NAME_WORDS);
  return [...new Set([...texts, ...words.map((_, last) => words.slice(0, last + 1).join(" "))])];
}

function checkUnread(rows: readonly PlacedRow[], cause: string, rosters: Rosters): void {
  for (const row of rows) {
    for (const ref of possibleRefs(row)) {
      for (const { out } of rosters.listing(ref)) {
        const message = `This row names ${ref}, and is not read: ${cause}`;
        out.push(unread(row.place, { code: "unknown_section", message }, [ref], ["returns"]));
      }
    }
  }
}

/** A title may name whoever prepared the register. A row that fits the header is one that a sort put there. */
function checkAboveHeader(
  { above, headers: [header] }: Table,
  rosters: Rosters,
  rulebook?: Rulebook,
): FileNotice[] {
  if (!header) return [];
  const message = "This row stands above the header, and is not read. Move it below the header.";
  const diagnostic = { code: "unreadable_line", severity: "error", message } as const;
  return above.flatMap(({ row, place }) => {
    const entry = readEntry({ line: row.line, cells: row.cells }, place, header);
    const { person = "", role } = entry.values;
    const columns = factColumns(entry);
    const isFact = columns.some((column) =>
      DATE_COLUMNS.has(column) ? /\d/.test(entry.values[column] ?? "") : column !== "role",
    );
    const listing = isFact ? rosters.listing(person) : [];
    for (const { out } of listing) out.push(unread(place, diagnostic, [person], fieldsOf(columns)));
    const listsSomebody = listing.length === 0 && person && role && findRole(role, rulebook);
    return listsSomebody ? { diagnostic, place } : [];
  });
}

function warning(message: string, { place }: PlacedRow): FileNotice {
  return { diagnostic: { code: "unknown_section", severity: "warning", message }, place };
}

/** Reports the rows that name somebody to their registers, and returns what concerns the whole file. */
export function checkOutside(table: Table, rosters: Rosters, rulebook?: Rulebook): FileNotice[] {
  const { name, headers, above, remarks } = table;
  if (headers.length === 0) {
    const cause =
      'its sheet has no header. If it holds facts, add a row that names its columns, among them "person".';
    checkUnread(above, cause, rosters);
    const [first] = above;
    return first && name !== GUIDE_SHEET
      ? [warning(`Sheet "${name}" is not read: ${cause.replace("its sheet", "it")}`, first)]
      : [];
  }
  const fix =
    'If it holds a fact, give it columns like the other rows; if not, move it to the "note" column.';
  checkUnread(remarks, `it is one sentence. ${fix}`, rosters);
  return [
    ...checkAboveHeader(table, rosters, rulebook),
    ...remarks.map((remark) => warning(`This row is taken for a footer, and is not read. ${fix}`, remark)),
  ];
}

/** Equal for references of one style: addresses, numbers, IDs, single words, or names of several words. */
function styleOf(ref: string): string {
  if (isEmail(ref)) return "address";
  if (/\d/.test(ref)) return /^\d+$/.test(ref) ? "number" : "id";
  return /^\p{Lu}.*\s\p{Lu}/u.test(ref) ? "name" : "word";
}

/** Finds somebody with a role in cells that were not read. A list of roles, or a count of each, lists nobody. */
export class UnreadListings {
  private styles: Set<string> | undefined;

  constructor(
    private readonly rosters: Rosters,
    private readonly names: ColumnNames,
    private readonly rulebooks: readonly (Rulebook | undefined)[] = [undefined],
  ) {}

  in({ name, headers, above, entries }: Table): FileNotice[] {
    const notices: FileNotice[] = [];
    const check = (texts: readonly string[], place: Place, fix: string, person?: string) => {
      const listing = this.listingIn(texts, person);
      if (!listing) return;
      const message = `This row seems to list ${listing}, in cells that are not read. ${fix}`;
      notices.push({ diagnostic: { code: "unreadable_line", severity: "error", message }, place });
    };
    const unheaded = headers.length === 0 && name !== GUIDE_SHEET ? above : [];
    const titles = unheaded.find(({ row }) => row.cells.length > 1)?.row;
    const { people, lists } = this.columnsUnder(titles);
    for (const { row, place } of unheaded) {
      // A row that names somebody on a roster has its error already.
      if (row.cells.some(({ text }) => this.rosters.listing(text).length > 0)) continue;
      const texts = row.cells.flatMap(({ text, column }) =>
        lists.has(column) && !this.isRole(text) ? [] : text,
      );
      const fix = 'Give its sheet a header with "person" and "role", or name its columns in a layout.';
      check(texts, place, fix, cellAt(row, people)?.text);
    }
    for (const entry of entries) {
      if (entry.unread && entry.flaws.length === 0)
        check(cellsAside(entry), entry.place, "Move them under the header's own columns.");
    }
    return notices;
  }

  private isRole(text: string): boolean {
    return this.rulebooks.some((rulebook) => findRole(text, rulebook));
  }

  /** What a sheet's first row shows: its column of people, and those of offices, states and other choices. */
  private columnsUnder(row: Row | undefined): { people?: number; lists: Set<number> } {
    const titles = row?.cells.some(({ text }) => this.isRole(text)) ? [] : (row?.cells ?? []);
    const isPeople = ({ text }: Cell) =>
      this.names.meaningOf(text)?.column === "person" ||
      kindByName(text) === "reference" ||
      PEOPLE.test(text);
    const isList = ({ text }: Cell) => ["group", "period"].includes(kindByName(text)) || CHOICES.test(text);
    return {
      people: titles.find(isPeople)?.column,
      lists: new Set(titles.filter(isList).map(({ column }) => column)),
    };
  }

  private listingIn(texts: readonly string[], person?: string): string | undefined {
    if (texts.length < 2) return undefined;
    const isRole = (text: string) => this.isRole(text);
    const at = texts.findIndex(isRole);
    if (at < 0 || texts.some((text) => LABEL.test(text))) return undefined;
    const hasDate = texts.some(looksLikeDate);
    const ref = texts.find((text, index) => {
      const isOther =
        isRole(text) ||
        looksLikeDate(text) ||
        QUANTITY.test(text) ||
        isYesOrNo(text) ||
        isUnfinishedState(text);
      if (isOther || text.split(" ").length > MAX_NAME_WORDS || this.names.meaningOf(text)) return false;
      return (
        text === person || index < at || hasDate || (styleOf(text) !== "word" && this.isRosterStyle(text))
      );
    });
    return ref && `"${shortened(ref)}" as "${shortened(texts[at] as string)}"`;
  }

  private isRosterStyle(text: string): boolean {
    this.styles ??= new Set(this.rosters.engagements.flatMap(listedIn).map(styleOf));
    return this.styles.has(styleOf(text));
  }
}

/** The cells that may be a row pasted to one side: all of a row that gave nothing, or those apart from its table. */
function cellsAside(entry: Entry): string[] {
  const { unread = [], values, header } = entry;
  if (!values.person)
    return factColumns(entry).length > 0 ? [] : ([...unread, values.note].filter(Boolean) as string[]);
  let first = header.positions.get("person") as number;
  let last = first;
  while (header.named.has(first - 1)) first -= 1;
  while (header.named.has(last + 1)) last += 1;
  const isAside = (text: string | undefined, at: number) =>
    text && (at < first || at > last) && !header.columnAt.has(at);
  return unread.filter(isAside) as string[];
}
