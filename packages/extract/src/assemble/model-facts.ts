import type { SourceLine } from "@attest/register";
import type { DateReader, Origin, RegisterDraft } from "@attest/register/reader";
import type { Rulebook } from "@attest/rulebook";
import { singular } from "../account/evidence.js";
import { type Fact, fieldOf, valueFor } from "../account/facts.js";
import type { Meaning } from "../ask/claims.js";
import { isDateMeaning } from "../passage/cues.js";
import type { Passage } from "../passage/passage.js";

export interface Sources {
  passage: Passage;
  dates: DateReader;
  rulebook: Rulebook | undefined;
  lineAt(line: number): SourceLine;
}

type Values = Partial<Record<Meaning, string>>;

/** A fact's values in the source's own words, and its dates as code reads them. One that is no day is left out. */
function readValues(
  fact: Fact,
  origin: Origin,
  draft: RegisterDraft,
  { passage, dates, lineAt }: Sources,
): Values {
  const values: Values = {};
  for (const { meaning, ...span } of fact.values) {
    const text = passage.textOf(span);
    const place = lineAt(passage.word(span.from).line);
    const value = isDateMeaning(meaning) ? dates.read(text, place) : text;
    if (value !== null) values[meaning] = meaning in values ? `${values[meaning]}; ${value}` : value;
    else {
      draft.report({ code: "invalid_date", severity: "error", message: dates.whyInvalid(text) }, place);
      if (fact.ref)
        draft.markUnreadable(
          fact.ref,
          fact.kind === "person" ? "cycleOpenedOn" : fieldOf(fact),
          origin,
          `a date on line ${place.line} cannot be read`,
        );
    }
  }
  return values;
}

function setOnce(
  draft: RegisterDraft,
  key: "engagementRef" | "asAt" | "rulebookId",
  value: string | undefined,
  place: SourceLine,
): void {
  const known = draft[key];
  if (value === undefined) return;
  if (known === null) draft[key] = value;
  else if (known.toLowerCase() !== value.toLowerCase()) {
    const message = `The text speaks of both "${known}" and "${value}". Keep one register, of one day, in a file.`;
    draft.fail({ code: "mixed_registers", severity: "error", message }, place);
  }
}

export function addFact(fact: Fact, draft: RegisterDraft, sources: Sources): void {
  const { kind, ref } = fact;
  const [first, ...rest] = fact.lines.map(sources.lineAt);
  if (!first) return;
  const origin = [first, ...rest] as const;
  const values = readValues(fact, origin, draft, sources);
  const { role = null, cycle_opened = null, covers_to = null, declared = null, on = null } = values;
  const { filed, holding, acquired, disposed = null, until } = values;
  // An undated roster change is in effect, so one whose date is no day must not be entered as undated.
  const isDated = on !== null || !valueFor(fact, "on");

  if (kind === "register") {
    setOnce(draft, "engagementRef", values.engagement, first);
    setOnce(draft, "asAt", values.as_at, first);
    setOnce(draft, "rulebookId", values.rulebook, first);
  } else if (kind === "person")
    draft.mergePerson(
      { ref, role: role && singular(role, sources.rulebook), cycleOpenedOn: cycle_opened },
      origin,
    );
  else if (kind === "return") {
    if (filed) draft.addReturn(ref, { filedOn: filed, coversTo: covers_to, declared }, origin);
  } else if (kind === "holding") {
    draft.addHolding(
      ref,
      { relationship: holding ?? "", disposedOn: disposed, ...(acquired && { acquiredOn: acquired }) },
      origin,
    );
  } else if (kind === "extended" || kind === "waived") {
    if (until && isDated) draft.addRosterEvent(ref, { kind, on, until }, origin);
  } else if (isDated)
    draft.addRosterEvent(ref, { kind: kind === "vacated" ? "role_vacated" : kind, on }, origin);
}
