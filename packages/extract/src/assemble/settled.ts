import type { FactLine, ReadOptions, Register } from "@attest/register";
import type { Origin, RegisterDraft } from "@attest/register/reader";
import type { Field } from "@attest/rulebook";
import type { Account } from "../account/account.js";
import { fieldOf } from "../account/facts.js";
import { groupBy } from "../group-by.js";
import type { Task } from "../parse-first.js";
import { FACT_SECTIONS, FIELD_OF } from "../select.js";

/** Something for the draft, and the line that puts it in its turn. */
export interface Entry {
  line: number;
  add(draft: RegisterDraft): void;
}

function entry(lines: FactLine[] | undefined, add: (draft: RegisterDraft, origin: Origin) => void): Entry[] {
  const [first, ...rest] = lines ?? [];
  return first ? [{ line: first.line, add: (draft) => add(draft, [first, ...rest]) }] : [];
}

/** The facts that the parser read, and the fields that its other errors left unreadable. */
export function settledEntries({ attesters, factLines }: Register): Entry[] {
  return attesters.flatMap((person, at) => {
    const { ref } = person;
    const lines = groupBy(factLines[at] ?? [], ({ field, index }) => `${field} ${index}`);
    const listed = lines.get("roster null");
    return [
      entry(listed, (draft, origin) => draft.addPerson(person, origin)),
      person.returns.map((fact, n) =>
        entry(lines.get(`returns ${n}`), (draft, origin) => draft.addReturn(ref, fact, origin)),
      ),
      person.holdings.map((fact, n) =>
        entry(lines.get(`holdings ${n}`), (draft, origin) => draft.addHolding(ref, fact, origin)),
      ),
      person.rosterEvents.map((fact, n) =>
        entry(lines.get(`rosterEvents ${n}`), (draft, origin) => draft.addRosterEvent(ref, fact, origin)),
      ),
      (person.unreadable ?? []).map(({ field, detail }) =>
        entry(lines.get(`${field} null`) ?? listed, (draft, origin) =>
          draft.markUnreadable(ref, field, origin, detail),
        ),
      ),
    ].flat(2);
  });
}

/** The sections that the parser missed, in the order of its errors, and whether the model found their facts. */
export function missingSections(task: Task, { facts }: Account, { layout }: ReadOptions) {
  const errors = task.parsed?.diagnostics.filter(({ code }) => code === "missing_section") ?? [];
  const present = new Set([...task.sections, ...(layout?.absentSections ?? [])]);
  const elsewhere = new Set(
    task.lines.filter(({ section }) => section === "unknown").map(({ line }) => line),
  );
  const absent = FACT_SECTIONS.filter((section) => !present.has(section));
  // With no roster, the text is not in the parser's layout at all, and owes it no section.
  return (present.has("roster") ? errors : []).map((error, at) => {
    const field = FIELD_OF[absent[at] ?? "returns"] as Field;
    const isFound = facts.some(
      (fact) => fieldOf(fact) === field && fact.lines.some((line) => elsewhere.has(line)),
    );
    return { error, field, isFound };
  });
}
