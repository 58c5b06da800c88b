import type { Model, ModelRequest } from "@attest/extract";
import type { SourceLine } from "@attest/register";
import type { Reply } from "../../src/pipeline/reply.js";

export type Facts = Partial<Omit<Reply, "dismissed">>;
/** Gives the facts of a line. `above` is the line shown before it. */
export type LineReader = (line: SourceLine, above?: SourceLine) => Facts;

export function shownLines({ prompt }: Pick<ModelRequest, "prompt">) {
  return prompt.split("\n").map((row) => {
    const [, line, context, text = ""] = /^(\d+)( \(context\))?\| (.*)$/s.exec(row)!;
    return { line: Number(line), text, isOwn: !context };
  });
}

const HEADER_FIELDS = {
  Engagement: "engagement",
  "Register As At": "as_at",
  "Cycle Rulebook": "rulebook",
} as const;
const KINDS = {
  "role vacated": "vacated",
  joined: "joined",
  extension: "extended",
  waived: "waived",
  "on leave": "waived",
} as const;

/** Reads the clean text form. */
export const readCleanLine: LineReader = ({ line, text }, above) => {
  const lines = [line];
  const field = HEADER_FIELDS[above?.text as keyof typeof HEADER_FIELDS];
  if (field) return { register: [{ lines, field, value: text.split(" -- ")[0]! }] };
  const [, person, rest = ""] = /^(\S.*?) {2,}(.*)$/.exec(text) ?? [];
  if (!person) return {};
  const after = (words: string) => new RegExp(`${words} (\\d{4}-\\d\\d-\\d\\d)`).exec(rest)?.[1] ?? null;
  if (rest.includes("cycle opened")) {
    const role = rest.startsWith("--") ? null : rest.split(/ +cycle opened/)[0]!;
    return { people: [{ lines, person, role, cycle_opened: after("opened") }] };
  }
  if (rest.startsWith("filed")) {
    const declared = /declared: (?!--)(.*)/.exec(rest)?.[1]?.split("; ") ?? null;
    return { returns: [{ lines, person, filed: after("filed")!, covers_to: after("period to"), declared }] };
  }
  const kind = Object.entries(KINDS).find(([words]) => rest.startsWith(words))?.[1];
  if (kind) {
    const on = after("(?:vacated|engagement|granted|waived|from)");
    const isInWindow = rest.includes("inside the new-joiner window");
    return {
      changes: [{ lines, person, kind: isInWindow ? "joined_mid_cycle" : kind, on, until: after("until") }],
    };
  }
  const holding = rest.slice(0, rest.lastIndexOf(" -- "));
  return { holdings: [{ lines, person, holding, acquired: after("acquired"), disposed: after("disposed") }] };
};

/** Gives these facts, each to every call that has one of its lines as its own. */
export function knowing(facts: Facts): LineReader {
  return ({ line }) =>
    Object.fromEntries(
      Object.entries(facts).map(([list, all]) => [list, all.filter(({ lines }) => lines.includes(line))]),
    );
}

export function replyTo(request: Pick<ModelRequest, "prompt">, read: LineReader): Reply {
  const shown = shownLines(request);
  const found = shown.flatMap((line, at) => (line.isOwn ? [read(line, shown[at - 1])] : []));
  const all = <List extends keyof Facts>(list: List) =>
    [...new Set(found.flatMap((facts): unknown[] => facts[list] ?? []))] as Reply[List];
  const facts = {
    register: all("register"),
    people: all("people"),
    returns: all("returns"),
    holdings: all("holdings"),
    changes: all("changes"),
  };
  const cited = Object.values(facts).flatMap((list) => list.flatMap(({ lines }) => lines));
  return {
    ...facts,
    dismissed: shown.filter(({ line, isOwn }) => isOwn && !cited.includes(line)).map(({ line }) => line),
  };
}

/** A model that gives the facts which `read` finds, and dismisses every other line. It keeps its requests. */
export function scriptedModel(read: LineReader = readCleanLine): Model & { requests: ModelRequest[] } {
  const requests: ModelRequest[] = [];
  const model: Model = async (request) => {
    requests.push(request);
    return {
      text: JSON.stringify(replyTo(request, read)),
      finish: "stop",
      usage: { inputTokens: 100, outputTokens: 10 },
    };
  };
  return Object.assign(model, { requests });
}
