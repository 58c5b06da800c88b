import type { Origin } from "../../../model/place.js";
import type { PersonStatement } from "../../../model/statement.js";
import { addUnread, type FactContext, type Misread, unreadable, unreliable } from "../context.js";
import type { TextPart } from "../outline.js";
import { GAP, isFiller, mayBeReference } from "../phrases.js";

/** A fact as it is written: on one line, or wrapped over several. */
export interface WrittenFact {
  content: string;
  origin: Origin;
  /** Its last line. */
  last: number;
}

/** How the lines of a section are written. Each is a reference, and then a fact. */
export interface Grammar {
  field: "returns" | "holdings" | "rosterEvents";
  /** The fix for a line that was not understood. */
  form: string;
  /** Finds the words that a fact opens with. With none, only a gap shows where an unlisted name ends. */
  opening: RegExp | null;
  /** Joins a line to those that continue it, where a fact may be wrapped. */
  unwrap?(line: number, last: number, context: FactContext): WrittenFact | null;
  /** Reads the text that follows a reference. */
  read(text: string, ref: string, origin: Origin, context: FactContext): PersonStatement | Misread;
}

const ID_FIRST = /^[^\s\d@]*[\d@]\S*(?=\s)/;

/** The reference of somebody who is not on the roster, if the line shows where it ends. */
function unlistedRefIn(content: string, { opening }: Grammar): string | null {
  const end = content.search(opening ?? GAP);
  const ref = end >= 0 ? content.slice(0, end).trim() : (ID_FIRST.exec(content)?.[0] ?? "");
  return mayBeReference(ref) ? ref : null;
}

/** Why the people whose references open a line do not settle whose it is, if they do not. */
function unclearOwner(content: string, fitting: readonly string[], { opening }: Grammar): Misread | null {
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

/** Reads one fact, and gives the reference that it is about, if it has one. */
function readFact(
  { content, origin }: WrittenFact,
  above: string | null,
  grammar: Grammar,
  context: FactContext,
): string | null {
  const { out, names } = context;
  const fitting = names.opening(content);
  const ref = fitting[0] ?? unlistedRefIn(content, grammar);
  const fact =
    ref === null
      ? unreadable(`This line does not start with anybody on the roster. ${grammar.form}`)
      : (fitting.length > 0 && unclearOwner(content, fitting, grammar)) ||
        grammar.read(textAfter(ref, content), ref, origin, context);
  if (fact.type !== "misread") {
    out.push(fact);
    return ref;
  }

  const opening = names.openingOrAlike(content);
  // A bad date shows that the rest is in form, so the line is that of somebody who is not listed.
  const owner = opening[0] ?? (fact.code === "invalid_date" ? ref : null);
  const refs = [...opening, ...names.within(content)];
  // A line that opens with nobody may be the rest of the one above.
  if (owner === null && above !== null) refs.push(above);
  addUnread(fact, origin, refs, grammar.field, context);
  return owner ?? above;
}

/** Reads a section of facts. With a reason not to rely on it, its field is unread for everybody whom it names. */
export function readFacts(
  { first, last }: TextPart,
  grammar: Grammar,
  context: FactContext,
  whyUnreliable?: string,
): void {
  const { lines, out } = context;
  let above: string | null = null;
  for (let line = first; line <= last; line++) {
    const content = lines.content(line);
    if (isFiller(content)) continue;
    const written = grammar.unwrap?.(line, last, context) ?? {
      content,
      origin: lines.place(line),
      last: line,
    };
    above = readFact(written, above, grammar, context);
    if (whyUnreliable && above !== null)
      out.push(unreliable(written.origin, [above], grammar.field, whyUnreliable));
    line = written.last;
  }
}
