import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import type { DateMeaning } from "./passage/cues.js";

// OpenAI's strict mode wants every property required and no `oneOf`, so each kind of fact has a list of its
// own, and what a line does not say is null. Anthropic allows 16 such properties, and there are 8.
const lines = v.array(v.pipe(v.number(), v.integer()));
const text = v.string();
const textOrNull = v.nullable(text);

const CHANGE_KINDS = ["vacated", "joined", "joined_mid_cycle", "extended", "waived"] as const;

const replySchema = v.strictObject({
  register: v.array(
    v.strictObject({ lines, field: v.picklist(["engagement", "as_at", "rulebook"]), value: text }),
  ),
  people: v.array(v.strictObject({ lines, person: text, role: textOrNull, cycle_opened: textOrNull })),
  returns: v.array(
    v.strictObject({
      lines,
      person: text,
      filed: text,
      covers_to: textOrNull,
      declared: v.nullable(v.array(text)),
    }),
  ),
  holdings: v.array(
    v.strictObject({ lines, person: text, holding: text, acquired: textOrNull, disposed: textOrNull }),
  ),
  changes: v.array(
    v.strictObject({
      lines,
      person: text,
      kind: v.picklist(CHANGE_KINDS),
      on: textOrNull,
      until: textOrNull,
    }),
  ),
  dismissed: lines,
});

/** What the model is asked for. Every value is as the register writes it. */
export type Reply = v.InferOutput<typeof replySchema>;

const { $schema: _, ...jsonSchema } = toJsonSchema(replySchema);

export const REPLY_SCHEMA: Record<string, unknown> = jsonSchema;

/** A server that does not enforce the schema lets its model think aloud first, and fence the answer. */
export function unfenced(reply: string): string {
  const answer = reply.split("</think>").at(-1)?.trim() ?? "";
  const [start, end] = [answer.indexOf("```"), answer.lastIndexOf("```")];
  return answer.startsWith("{") || start === end
    ? answer
    : answer.slice(start + 3, end).replace(/^json/i, "");
}

/** The reply, or `null` if it is not JSON of the right shape. */
export function parseReply(reply: string): Reply | null {
  try {
    return v.parse(replySchema, JSON.parse(unfenced(reply)), { abortEarly: true });
  } catch {
    return null;
  }
}

export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** What a value is said to be. A `change` is the word that shows the kind of a roster change. */
export type ValueMeaning =
  DateMeaning | "engagement" | "rulebook" | "role" | "declared" | "holding" | "change";

/** One fact as a model gives it, in a shape that is the same for every kind. Nothing in it is checked yet. */
export interface Claim {
  kind: "register" | "person" | "return" | "holding" | ChangeKind;
  lines: number[];
  person: string | null;
  values: [ValueMeaning, string][];
}

type WrittenValues = Partial<Record<ValueMeaning, string | string[] | null>>;

function claim(
  kind: Claim["kind"],
  fact: { lines: number[]; person?: string },
  written: WrittenValues,
): Claim {
  const values = Object.entries(written).flatMap(([meaning, value]) =>
    [value ?? []].flat().map((text): [ValueMeaning, string] => [meaning as ValueMeaning, text]),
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
