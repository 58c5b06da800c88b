// Registers to fuzz with: ordinary ones, and ones whose every text is awkward.
import type { RegisterFacts } from "@attest/register";
import { referenceKey } from "@attest/register";
import { type Attester, addPeriod, type Holding, IAR1, type RosterEvent } from "@attest/rulebook";
import fc from "fast-check";

interface Wording {
  ref: fc.Arbitrary<string>;
  role: fc.Arbitrary<string>;
  item: fc.Arbitrary<string>;
  name: fc.Arbitrary<string>;
  note: fc.Arbitrary<string>;
}

const record = <Shape>(model: { [Key in keyof Shape]: fc.Arbitrary<Shape[Key]> }) =>
  fc.record(model, { noNullPrototype: true }) as fc.Arbitrary<Shape>;
const orNull = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { freq: 12 });
const few = <Value>(value: fc.Arbitrary<Value>) => fc.array(value, { maxLength: 2 });
const daysFrom = (first: string, days: number) => fc.nat(days).map((n) => addPeriod(first, { days: n }));

const day = daysFrom("2025-12-01", 200);
const anyDay = daysFrom("2025-06-01", 500);

function attester({ ref, role, item }: Wording): fc.Arbitrary<Attester> {
  const on = orNull(anyDay);
  const concession = { kind: fc.constantFrom("extended", "waived"), on, until: anyDay };
  const event = fc.oneof(
    record({ kind: fc.constantFrom("role_vacated", "joined", "joined_mid_cycle"), on }),
    record(concession),
    record({ ...concession, note: item }),
  ) as fc.Arbitrary<RosterEvent>;
  const holding = { relationship: item, disposedOn: fc.option(anyDay, { freq: 2 }) };
  const isInOrder = ({ acquiredOn, disposedOn }: Holding) => !disposedOn || (acquiredOn ?? "") <= disposedOn;
  return record({
    ref,
    role: orNull(role),
    cycleOpenedOn: orNull(daysFrom("2025-01-01", 200)),
    returns: few(record({ filedOn: day, coversTo: orNull(day), declared: orNull(item) })),
    holdings: few(fc.oneof(record(holding), record({ ...holding, acquiredOn: anyDay }).filter(isInOrder))),
    rosterEvents: fc.oneof(fc.constant<RosterEvent[]>([]), few(event)),
  });
}

function register(wording: Wording): fc.Arbitrary<RegisterFacts> {
  const selector = ({ ref }: Attester) => referenceKey(ref);
  return record({
    engagementRef: wording.name,
    asAt: fc.constant("2026-06-30"),
    rulebookId: orNull(wording.name),
    note: orNull(wording.note),
    attesters: fc.uniqueArray(attester(wording), { minLength: 1, maxLength: 5, selector }),
  });
}

/** With ISO dates and numbered references. */
export const ordinaryFacts = register({
  ref: fc.nat(20).map((n) => `P-${1000 + n}`),
  role: fc.constantFrom(...Object.keys(IAR1.roles)),
  item: fc.constantFrom(
    "no interests to report",
    "units in a fund",
    "a bank loan",
    "units in a fund; a bank loan",
  ),
  name: fc.constant("IAR-1"),
  note: fc.constant("Nothing further."),
});

const AWKWARD_WORDS = [
  ..."Ann|Lee|Zoë|O’Neill|李|li@example.com|P-1|7|1.|-|*|#|##|**|•|\\|=|---|(x)|a,|b:".split("|"),
  ..."none|nil|filed|declared|until|current|disposed|cycle|Engagement|Returns Filed|senior manager".split(
    "|",
  ),
];
const FORMAT_WORDS = [
  ..."--|–|—|-- not stated|-- current|-- disposed|acquired|declared:|cycle opened|covering the period to".split(
    "|",
  ),
  ..."role vacated|waived|joined the engagement|on leave from|2026-01-05|5 Jan 2026|\t|\n|\r|  |\u00A0".split(
    "|",
  ),
];

const phrase = (words: readonly string[]) =>
  fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 4 }).map((chosen) => chosen.join(" "));

function worded(text: fc.Arbitrary<string>): Wording {
  const note = fc.array(fc.oneof(text, fc.constantFrom("-----", "## Roster Changes", "")), { maxLength: 6 });
  return {
    ref: text,
    role: text,
    item: text,
    name: text,
    note: note.map((lines) => ["A", ...lines, "z"].join("\n")),
  };
}

/** Hard to write, and yet the format can hold them. */
export const awkwardFacts = register(
  worded(phrase(AWKWARD_WORDS).filter((text) => /[\p{L}\p{N}]/u.test(text) && !text.includes("--"))),
);

/** The format cannot always hold these. */
export const hostileFacts = register({
  ...worded(fc.oneof(phrase([...AWKWARD_WORDS, ...FORMAT_WORDS]), fc.constant("none"))),
  role: fc.oneof(phrase(FORMAT_WORDS), fc.constantFrom(...Object.keys(IAR1.roles))),
  name: fc.constant("IAR-1"),
});

export const formatWord = fc.constantFrom(...AWKWARD_WORDS, ...FORMAT_WORDS);
