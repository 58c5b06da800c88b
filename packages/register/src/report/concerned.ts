// Whom a register's errors could concern. A line that was not read may be somebody's return, and nobody should be
// chased for one that they filed.
import { groupBy } from "@attest/rulebook/internal";
import type { CheckedRegister } from "../check/outcome.js";
import { isWithinSlips } from "../model/characters.js";
import { type Diagnostic, type DiagnosticCode, isError } from "../model/diagnostics.js";
import { likeness, referenceKey } from "../model/references.js";
import type { Register, SourceLine } from "../model/register.js";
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
  strangers: Map<string, Looks[]>;
}

const placeKey = ({ file, sheet, line }: Partial<SourceLine>) => `${file}\n${sheet}\n${line}`;

/** A name, or the part of an address before its `@`, in the forms that are compared. */
function looksOf(ref: string) {
  const [name = ""] = referenceKey(ref).split("@");
  const words = name
    .split(",")
    .reverse()
    .join(" ")
    .split(/[ ._]+/)
    .filter(Boolean);
  return {
    /** They must be the same, since 01033 is no slip for 01034. */
    digits: name.replace(/\D/g, "").replace(/^0+/, ""),
    letters: likeness(words.join("")),
    initialAndSurname: words.length > 1 ? `${words[0]?.[0]} ${words.at(-1)}` : null,
  };
}

type Looks = ReturnType<typeof looksOf>;

/** A slip or two apart, or alike as `Jon Smith` and `j.smith@home.example` are. */
function isAlike(a: Looks, b: Looks): boolean {
  if (a.initialAndSurname !== null && a.initialAndSurname === b.initialAndSurname) return true;
  return isWithinSlips(a.letters, b.letters, a.letters.length > 6 ? 2 : 1);
}

function names({ text }: SourceLine, { attesters, people }: Register, person: number): boolean {
  const spaced = (words: string) =>
    ` ${referenceKey(words)
      .replace(/[\s,;|"]+/g, " ")
      .trim()} `;
  const refs = [attesters[person]?.ref ?? [], people?.[person]?.alsoKnownAs ?? []].flat();
  return refs.some((ref) => spaced(text).includes(spaced(ref)));
}

function reachOf({ register, diagnostics, diagnosticsOmitted }: CheckedRegister): Reach {
  const errors = diagnostics.filter(isError);
  const places = new Set(errors.map(placeKey));
  const unreadable = new Set(errors.filter(({ code }) => code === "unreadable_line").map(placeKey));
  const ofSomebody = new Set<string>();
  for (const [person, lines] of register.factLines.entries()) {
    for (const line of lines.filter((each) => places.has(placeKey(each)))) {
      // A line that names nobody is put down to the person above it, and may be anybody's.
      if (!unreadable.has(placeKey(line)) || names(line, register, person)) ofSomebody.add(placeKey(line));
    }
  }
  const isConfined = (error: Diagnostic) =>
    error.ref !== undefined || CONFINED.includes(error.code) || ofSomebody.has(placeKey(error));
  const strangers = new Set(errors.flatMap(({ ref }) => ref ?? []));
  return {
    isEverybody: diagnosticsOmitted > 0 || !errors.every(isConfined),
    places,
    strangers: groupBy([...strangers].map(looksOf), ({ digits }) => digits),
  };
}

const reaches = new WeakMap<CheckedRegister, Reach>();

/** Whether an error could be about this person, on a register that has errors. */
export function mayBeConcerned({ checked, index, decision, name, alsoKnownAs }: PersonEntry): boolean {
  const reach = reaches.get(checked) ?? reachOf(checked);
  reaches.set(checked, reach);
  const resemblesStranger = (own: Looks) =>
    reach.strangers.get(own.digits)?.some((each) => isAlike(each, own));
  return (
    reach.isEverybody ||
    decision.problems.length > 0 ||
    (checked.register.factLines[index] ?? []).some((line) => reach.places.has(placeKey(line))) ||
    [decision.ref, name ?? [], alsoKnownAs].flat().map(looksOf).some(resemblesStranger)
  );
}
