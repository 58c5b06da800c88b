import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";

// OpenAI's strict mode wants every property required and no `oneOf`, so each kind of fact has a list of its
// own, and what a line does not say is null. Anthropic allows 16 such properties, and there are 8.
const lines = v.array(v.pipe(v.number(), v.integer()));
const text = v.string();
const textOrNull = v.nullable(text);

export const CHANGE_KINDS = ["vacated", "joined", "joined_mid_cycle", "extended", "waived"] as const;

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
