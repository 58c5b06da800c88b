// Whom a register's errors could concern. A line that was not read may be somebody's return, and nobody should be
// chased for one that they filed.
import { groupBy } from "@attest/rulebook/internal";
import type { CheckedRegister } from "../check/outcome.js";
import { isWithinSlips } from "../model/characters.js";
import { type Diagnostic, type DiagnosticCode, isError } from "../model/diagnostics.js";
import { likeness, referenceKey } from "../model/references.js";
import type { SourceLine } from "../model/register.js";
import type { PersonEntry } from "./row.js";

/** The errors that concern only those whose facts they make unreadable. Any other may hide a whole row. */
const CONFINED: readonly DiagnosticCode[] = [
  "duplicate_person",
  "ambiguous_person",
  "unused_column",
  "filed_after_as_at",
  "absent_person",
  "moved_joining",
  "lost_return",
  "unknown_event",
  "kinds_not_listed",
];

interface Reach {
  isEverybody: boolean;
  /** The lines that have errors. */
  places: Set<string>;
  /** The references that fit nobody, by their digits. */
  strangers: Map<string, string[]>;
}

const placeKey = ({ file, sheet, line }: Partial<SourceLine>) => `${file}\n${sheet}\n${line}`;

/** The words of a name, or of the part of an address before its `@`. */
function wordsOf(ref: string): string[] {
  const [name = ""] = referenceKey(ref).split("@");
  return name
    .split(",")
    .reverse()
    .join(" ")
    .split(/[ ._]+/)
    .filter(Boolean);
}

/** What two references must share to be one person's: the digits, since 01033 is not a slip for 01034. */
const digitsOf = (ref: string) => wordsOf(ref).join("").replace(/\D/g, "").replace(/^0+/, "");

/** A slip or two apart, or alike in their initial and surname, as `Jon Smith` and `j.smith@home.example` are. */
function isAlike(one: string, other: string): boolean {
  const [a, b] = [wordsOf(one), wordsOf(other)];
  if (a.length > 1 && b.length > 1 && a[0]?.[0] === b[0]?.[0] && a.at(-1) === b.at(-1)) return true;
  const [first, second] = [likeness(a.join("")), likeness(b.join(""))];
  return isWithinSlips(first, second, first.length > 6 ? 2 : 1);
}

function reachOf({ register, diagnostics, diagnosticsOmitted }: CheckedRegister): Reach {
  const errors = diagnostics.filter(isError);
  const places = new Set(errors.map(placeKey));
  const ofSomebody = new Set<string>();
  for (const lines of register.factLines) {
    for (const line of lines) if (places.has(placeKey(line))) ofSomebody.add(placeKey(line));
  }
  const isConfined = (error: Diagnostic) =>
    error.ref !== undefined || CONFINED.includes(error.code) || ofSomebody.has(placeKey(error));
  const strangers = new Set(errors.flatMap(({ ref }) => ref ?? []));
  return {
    isEverybody: diagnosticsOmitted > 0 || !errors.every(isConfined),
    places,
    strangers: groupBy([...strangers], digitsOf),
  };
}

const reaches = new WeakMap<CheckedRegister, Reach>();

/** Whether an error could be about this person, on a register that has errors. */
export function mayBeConcerned({ checked, index, decision, name, alsoKnownAs }: PersonEntry): boolean {
  const reach = reaches.get(checked) ?? reachOf(checked);
  reaches.set(checked, reach);
  const resemblesStranger = (ref: string) =>
    reach.strangers.get(digitsOf(ref))?.some((each) => isAlike(each, ref));
  return (
    reach.isEverybody ||
    decision.problems.length > 0 ||
    (checked.register.factLines[index] ?? []).some((line) => reach.places.has(placeKey(line))) ||
    [decision.ref, name ?? [], alsoKnownAs].flat().some(resemblesStranger)
  );
}
