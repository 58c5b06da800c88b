import type { RegisterFacts } from "@attest/register";
import { longDate, TOPICS } from "../../../register/src/testing/prose.js";
import type { PlainAttester } from "../../../register/src/testing/scene.js";
import type { Facts } from "../support/scripted-model.js";

const spelt = (date?: string | null) => (date ? longDate(date) : null);

/** The right reading of a generated prose register, made by looking its known facts up in its text. */
export function rightReading(text: string, facts: RegisterFacts): Facts {
  const flat = text.replaceAll("\n", " ");
  const lineAt = (offset: number) => text.slice(0, offset).split("\n").length;
  const linesOf = (words: string, at = flat.indexOf(words)) => [lineAt(at), lineAt(at + words.length - 1)];
  const cite = (ref: string, phrase: string) => {
    const nameBefore = (at: number) => Math.max(...facts.attesters.map((it) => flat.lastIndexOf(it.ref, at)));
    let at = flat.indexOf(phrase);
    while (at >= 0 && !flat.startsWith(ref, nameBefore(at))) at = flat.indexOf(phrase, at + 1);
    const named = at < 0 ? linesOf(ref) : linesOf(ref, nameBefore(at));
    const [first = 0, last = -1] = at < 0 ? [] : linesOf(phrase, at);
    const own = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    return { lines: [...new Set([...named, ...own])], person: ref };
  };
  const each = <Entry, Fact>(
    topic: keyof typeof TOPICS,
    list: (it: PlainAttester) => Entry[],
    read: (entry: Entry) => Fact,
  ) =>
    (facts.attesters as PlainAttester[]).flatMap((attester) =>
      list(attester).map((entry, at) => ({
        ...cite(attester.ref, TOPICS[topic](attester)[at]!),
        ...read(entry),
      })),
    );
  const header = { engagement: facts.engagementRef, as_at: spelt(facts.asAt)!, rulebook: facts.rulebookId! };
  return {
    register: Object.entries(header).map(([field, value]) => ({
      lines: [...new Set(linesOf(value))],
      field: field as "as_at",
      value,
    })),
    people: each(
      "team",
      (it) => [it],
      ({ role, cycleOpenedOn: opened }) => ({
        role: role?.replaceAll("_", " ") ?? null,
        cycle_opened: text.includes("| Capacity |") ? opened : spelt(opened),
      }),
    ),
    returns: each(
      "returns",
      (it) => it.returns,
      (it) => ({
        filed: spelt(it.filedOn)!,
        covers_to: spelt(it.coversTo),
        declared: it.declared?.split("; ") ?? null,
      }),
    ),
    holdings: each(
      "interests",
      (it) => it.holdings,
      (it) => ({ holding: it.relationship, acquired: spelt(it.acquiredOn), disposed: spelt(it.disposedOn) }),
    ),
    changes: each(
      "changes",
      (it) => it.rosterEvents,
      (it) => ({
        kind: it.kind === "role_vacated" ? ("vacated" as const) : it.kind,
        on: spelt(it.on),
        until: "until" in it ? spelt(it.until) : null,
      }),
    ),
  };
}
