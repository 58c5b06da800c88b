import type { DateMeaning } from "../passage/cues.js";
import type { CHANGE_KINDS, Reply } from "./reply.js";

export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** What a value is said to be. A `change` is the word that shows the kind of a roster change. */
export type Meaning = DateMeaning | "engagement" | "rulebook" | "role" | "declared" | "holding" | "change";

/** One fact as a model gives it, in a shape that is the same for every kind. Nothing in it is checked yet. */
export interface Claim {
  kind: "register" | "person" | "return" | "holding" | ChangeKind;
  lines: number[];
  person: string | null;
  values: [Meaning, string][];
}

type Written = Partial<Record<Meaning, string | string[] | null>>;

function claim(kind: Claim["kind"], fact: { lines: number[]; person?: string }, written: Written): Claim {
  const values = Object.entries(written).flatMap(([meaning, value]) =>
    [value ?? []].flat().map((text): [Meaning, string] => [meaning as Meaning, text]),
  );
  const lines = [...new Set(fact.lines)].sort((a, b) => a - b);
  return { kind, lines, person: fact.person ?? null, values: values.filter(([, text]) => text !== "") };
}

export function claimsOf(reply: Reply): Claim[] {
  return [
    ...reply.register.map((fact) => claim("register", fact, { [fact.field]: fact.value })),
    ...reply.people.map(({ role, cycle_opened, ...fact }) => claim("person", fact, { role, cycle_opened })),
    ...reply.returns.map(({ filed, covers_to, declared, ...fact }) =>
      claim("return", fact, { filed, covers_to, declared }),
    ),
    ...reply.holdings.map(({ holding, acquired, disposed, ...fact }) =>
      claim("holding", fact, { holding, acquired, disposed }),
    ),
    ...reply.changes.map(({ kind, on, until, ...fact }) => claim(kind, fact, { on, until })),
  ];
}
