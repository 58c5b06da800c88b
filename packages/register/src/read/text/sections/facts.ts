import type { RegisterDraft } from "../../../assemble/draft.js";
import { firstPlace, type Origin, type Place } from "../../../model/place.js";
import type { TextPart } from "../outline.js";
import { GAP, isFiller, mayBeReference } from "../phrases.js";
import { doubtNamed, type Fault, isFault, type Reading, reportFault, unreadable } from "../reading.js";

/** A fact as it is written: on one line, or wrapped over several. */
export interface Statement {
  content: string;
  origin: Origin;
  /** Its last line. */
  last: number;
}

/** How the lines of a section are written. Each is a reference, and then a fact. */
export interface Grammar<Fact extends object> {
  field: "returns" | "holdings" | "rosterEvents";
  /** The fix for a line that was not understood. */
  form: string;
  /** Finds the words that a fact opens with. With none, only a gap shows where a stranger's name ends. */
  opening: RegExp | null;
  /** Joins a line to those that continue it, where a fact may be wrapped. */
  unwrap?(line: number, last: number, reading: Reading): Statement | null;
  read(text: string, place: Place, reading: Reading): Fact | Fault;
  add(draft: RegisterDraft, ref: string, fact: Fact, origin: Origin): void;
}

const ID_FIRST = /^[^\s\d@]*[\d@]\S*(?=\s)/;

/** The reference of somebody who is not on the roster, if the line shows where it ends. */
function strangerIn(content: string, { opening }: Grammar<object>): string | null {
  const end = content.search(opening ?? GAP);
  const ref = end >= 0 ? content.slice(0, end).trim() : (ID_FIRST.exec(content)?.[0] ?? "");
  return mayBeReference(ref) ? ref : null;
}

/** Why the people whose references open a line do not settle whose it is, if they do not. */
function unclearOwner(
  content: string,
  fitting: readonly string[],
  { opening }: Grammar<object>,
): Fault | null {
  const [ref = "", other] = fitting;
  const fix = "Put two spaces or a tab straight after the reference.";
  if (other) return unreadable(`This line could be about "${ref}" or "${other}". ${fix}`);
  const hasMoreWords = !opening && content.search(GAP) > ref.length + 1;
  return hasMoreWords
    ? unreadable(`This line could be about "${ref}", or somebody with a longer name. ${fix}`)
    : null;
}

function textAfter(ref: string, content: string): string {
  const isPunctuated = content[ref.length] === ":" || content[ref.length] === ",";
  return content.slice(ref.length + (isPunctuated ? 1 : 0)).trim();
}

/** Reads one statement, and gives the reference that it is about, if it has one. */
function readStatement<Fact extends object>(
  { content, origin }: Statement,
  above: string | null,
  grammar: Grammar<Fact>,
  reading: Reading,
): string | null {
  const { draft, names } = reading;
  const place = firstPlace(origin);
  const fitting = names.opening(content);
  const ref = fitting[0] ?? strangerIn(content, grammar);
  const fact =
    ref === null
      ? unreadable(`This line does not start with anybody on the roster. ${grammar.form}`)
      : (fitting.length > 0 && unclearOwner(content, fitting, grammar)) ||
        grammar.read(textAfter(ref, content), place, reading);
  if (!isFault(fact)) {
    grammar.add(draft, ref as string, fact, origin);
    return ref;
  }

  reportFault(fact, place.line, reading);
  const named = doubtNamed(content, grammar.field, origin, reading, fitting);
  if (named !== undefined) return named;
  // A bad date shows that the rest is in form, so the line is a stranger's own.
  if (ref !== null && fact.code === "invalid_date") return ref;
  // A line that names nobody may be the rest of the one above.
  if (above !== null) draft.markUnreadable(above, grammar.field, origin);
  return above;
}

/** Reads a section of facts. With a `doubt`, its field is unreadable for everybody whom it names. */
export function readFacts<Fact extends object>(
  { first, last }: TextPart,
  grammar: Grammar<Fact>,
  reading: Reading,
  doubt?: string,
): void {
  const { lines, draft } = reading;
  let above: string | null = null;
  for (let line = first; line <= last; line++) {
    const content = lines.content(line);
    if (isFiller(content)) continue;
    const statement = grammar.unwrap?.(line, last, reading) ?? {
      content,
      origin: lines.place(line),
      last: line,
    };
    above = readStatement(statement, above, grammar, reading);
    if (doubt && above !== null) draft.markUnreadable(above, grammar.field, statement.origin, doubt);
    line = statement.last;
  }
}
