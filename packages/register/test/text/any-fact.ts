// Random facts whose texts hold the format's own words and marks.
import { MATTER_CODES } from "@attest/rulebook";
import fc from "fast-check";

const AWKWARD = [
  '"',
  "“x”",
  ";",
  "=",
  ":",
  "--",
  "-",
  "—",
  "until",
  "on",
  "by",
  "about",
  "of kind",
  "kind:",
  "declared:",
];
const PLAIN = ["fund", "Zoë", "O'Neil", "a.b@c.example", "3", "loan (joint)", "株式"];

const wordsOf = (words) =>
  fc.array(fc.constantFrom(...words), { maxLength: 3 }).map((list) => list.join(" "));
const joined = (words) =>
  fc.tuple(wordsOf(words), fc.constantFrom(...PLAIN), wordsOf(words)).map((parts) => parts.join(" ").trim());
const [plain, awkward] = [joined(PLAIN), joined([...PLAIN, ...AWKWARD])];

const day = fc
  .integer({ min: 20_000, max: 20_600 })
  .map((days) => new Date(days * 864e5).toISOString().slice(0, 10));
const record = (model, requiredKeys = Object.keys(model)) =>
  fc.record(model, { requiredKeys, noNullPrototype: true });
const answers = fc.dictionary(awkward, fc.option(awkward), { minKeys: 1, maxKeys: 3, noNullPrototype: true });

export const anyFact = {
  return: record(
    { filedOn: day, coversTo: fc.option(day), declared: fc.option(plain), kind: awkward, answers },
    ["filedOn", "coversTo", "declared"],
  ),
  holding: record({ relationship: plain, disposedOn: fc.option(day), acquiredOn: day }, [
    "relationship",
    "disposedOn",
  ]).filter(({ acquiredOn = "", disposedOn }) => !disposedOn || acquiredOn <= disposedOn),
  rosterEvent: fc.oneof(
    record({ kind: fc.constantFrom("role_vacated", "joined", "joined_mid_cycle"), on: fc.option(day) }),
    record(
      {
        kind: fc.constantFrom("extended", "waived"),
        on: fc.option(day),
        until: day,
        note: plain,
        returnKind: awkward,
      },
      ["kind", "on", "until"],
    ),
  ),
  earlierRole: record({ role: fc.option(awkward), until: day }),
  event: record({ name: awkward, on: day }),
  concern: record({ about: awkward, on: day }),
  resolution: record(
    {
      closes: fc.constantFrom(...MATTER_CODES),
      endsOn: day,
      about: awkward,
      on: day,
      by: awkward,
      kind: awkward,
      note: plain,
      until: day,
    },
    ["closes", "on", "by"],
  ),
};
