import { extractRegister, type Model } from "@attest/extract";
import { assess, parseRegisters } from "@attest/register";
import { defineRulebook, IAR1 } from "@attest/rulebook";
import { expect, test } from "vitest";
import { outcomeOf } from "../support/outcome.js";
import { type Facts, knowing, replyTo, scriptedModel } from "../support/scripted-model.js";

const RETURN =
  "P-1   filed 2026-06-05   covering the period to 2026-05-31   kind: annual   answers: complies = no   declared: nil";
const EARLIER_ROLE = "P-1   earlier role engagement_administrator until 2025-10-31";
const RESOLUTION =
  "P-1   closed filed_late for the period to 2026-05-02 on 2026-06-10 by Jo Park -- on leave until 2026-12-31";
const PROSE = "P-2 sent in a return on 2 March 2026 for the period to 30 April 2026: nil";
const TEXT = `Register As At
2026-06-30
Attesters On Record
P-1   engagement_lead   cycle opened 2025-11-03
P-2   senior_manager   cycle opened 2025-04-01
Returns Filed
${RETURN}
${PROSE}
Holdings And Relationships On File
none
Roster Changes
${EARLIER_ROLE}
${RESOLUTION}
`;
const proseReturn = (person = "P-2", line = 8): Facts => ({
  returns: [{ lines: [line], person, filed: "2 March 2026", covers_to: "30 April 2026", declared: ["nil"] }],
});
const [asParsed] = parseRegisters(TEXT).registers[0]!.attesters;

async function read(text: string, facts: Facts) {
  const model = scriptedModel(knowing(facts));
  const result = await extractRegister(text, { model, send: true });
  if (!result.ok) throw new Error(result.diagnostics[0]?.message);
  return { ...outcomeOf(result.register), sent: model.requests.map(({ prompt }) => prompt).join("\n") };
}

test("they are passed on as the parser read them, and never sent", async () => {
  const { register, errors, sent } = await read(TEXT, proseReturn());
  expect(asParsed).toMatchObject({
    earlierRoles: [{ until: "2025-10-31" }],
    returns: [{ kind: "annual", answers: { complies: "no" } }],
    resolutions: [{ by: "Jo Park" }],
  });
  const { unreadable: _, ...facts } = asParsed!;
  expect([register.attesters[0], errors]).toEqual([facts, []]);
  expect(sent).not.toMatch(/complies|earlier role|Jo Park/);
});

test("so are an event, a concern, and the kind of an extension", async () => {
  const text = `${TEXT}P-2   event "report signed" on 2026-06-12
P-2   concern "a trade" on 2026-06-13
P-2   extension granted until 2026-07-31 of kind "annual"
P-2   see the minutes`;
  const { register, sent } = await read(text, proseReturn());
  expect(register.attesters[1]).toMatchObject({
    events: [{ name: "report signed" }],
    concerns: [{ about: "a trade" }],
    rosterEvents: [{ returnKind: "annual" }],
  });
  expect(sent).not.toMatch(/report signed|a trade|extension/);
});

test("a return in prose is added beside the same person's return with a kind", async () => {
  const { register, errors } = await read(TEXT.replace("P-2 sent", "P-1 sent"), proseReturn("P-1"));
  expect([register.attesters[0]!.returns.map(({ kind }) => kind), errors]).toEqual([
    ["annual", undefined],
    [],
  ]);
});

test("they are kept where the model must read the roster", async () => {
  const text = TEXT.replace("Attesters On Record", "## Team").replace(`${EARLIER_ROLE}\n`, "");
  const people = [
    { lines: [4], person: "P-1", role: "engagement_lead", cycle_opened: "2025-11-03" },
    { lines: [5], person: "P-2", role: "senior_manager", cycle_opened: "2025-04-01" },
  ];
  const { register } = await read(text, { people, ...proseReturn() });
  expect(register.attesters[0]).toMatchObject({
    returns: asParsed!.returns,
    resolutions: asParsed!.resolutions,
  });
});

test.each([
  ["a line that may continue the return", RETURN, `${RETURN}\nand a loan`, "unreadable_line 8"],
  ["their roster line", "cycle opened 2025-11-03", "since 3 November 2025", "unreadable_line 4"],
])("%s stays with the parser", async (_, before, after, error) => {
  const { statuses, errors, register } = await read(TEXT.replace(before, after), {});
  expect(errors).toContain(error);
  expect([statuses["P-1"], register.attesters[0]!.resolutions]).toEqual([
    "not_determinable",
    asParsed!.resolutions,
  ]);
});

const waiver = (line: number): Facts => ({
  changes: [{ lines: [line], person: "P-2", kind: "waived", on: "2026-06-10", until: "2026-12-31" }],
});
const PLAIN = TEXT.replace(`${PROSE}\n`, "").replace(`${EARLIER_ROLE}\n${RESOLUTION}\n`, "");

test.each<[string, string, Facts]>([
  [
    "an earlier role is dismissed",
    `${PLAIN.replace("senior_manager", "engagement_administrator")}P-2   earlier role partner`,
    {},
  ],
  [
    "a resolution is read as a waiver",
    `${PLAIN}P-2   closed lateness on 2026-06-10 -- on leave until 2026-12-31`,
    waiver(11),
  ],
  [
    "a resolution under another heading is read as a waiver",
    `${PLAIN}\n## Closed\nP-2   closed no_return on 2026-06-10 by Jo -- on leave until 2026-12-31`,
    waiver(13),
  ],
  ["an event is dismissed", `${PLAIN}P-2   event report signed`, {}],
  ["a concern under another heading is dismissed", `${PLAIN}\n## Open\nP-2   concern a trade`, {}],
  ["a waiver loses its kind", `${PLAIN}P-2   excused 2026-06-10 until 2026-12-31 of kind annual`, waiver(11)],
  ["answers are left out", PLAIN.replace(RETURN, `${PROSE}. Answers: declined`), proseReturn("P-2", 7)],
])("nobody is cleared when the parser cannot read a line and %s", async (_, text, facts) => {
  const { statuses, register } = await read(text, facts);
  expect(statuses["P-2"]).toBe("not_determinable");
  expect(register.diagnostics.at(-1)?.message).toContain("a model is never asked for");
});

test("a line that the parser read gives the model no fact, even if it is cited with an open one", async () => {
  const text = `${PLAIN}P-2   joined the engagement 2026-06-10 -- no waiver yet, but leave until 2026-12-31\n\n## Other\nThat is all.`;
  const changes = [
    { lines: [11, 14], person: "P-2", kind: "waived" as const, on: null, until: "2026-12-31" },
  ];
  const { register } = await read(`${text}\nP-1   see above`, { changes });
  expect(register.attesters[1]!.rosterEvents.map(({ kind }) => kind)).toEqual(["joined"]);
});

test("a reply that offers a resolution is refused", async () => {
  const resolutions = [{ lines: [8], person: "P-2", closes: "no_return", on: "2 March 2026", by: "P-2" }];
  const model: Model = async (request) => ({
    text: JSON.stringify({ ...replyTo(request, knowing(proseReturn())), resolutions }),
    finish: "stop",
  });
  const result = await extractRegister(TEXT, { model, send: true });
  expect(result.ok && result.register.attesters[1]).toMatchObject({
    returns: [],
    unreadable: [{ field: "returns" }],
  });
  expect(result.ok && result.register.attesters[1]!.resolutions).toBeUndefined();
});

test("a model's return never passes a rulebook that asks for a kind or for answers", async () => {
  const { register } = await read(TEXT, proseReturn());
  const under = (terms: object) => {
    const result = assess(register, { rulebook: defineRulebook({ ...IAR1, ...terms }) });
    return result.ok && result.decisions[1];
  };
  expect(under({})).toMatchObject({ status: "satisfied" });
  expect(under({ kinds: ["annual"] })).toMatchObject({
    status: "not_determinable",
    reason: "kind_not_stated",
  });
  expect(under({ questions: { complies: ["yes"] } })).toMatchObject({
    findings: expect.arrayContaining([expect.objectContaining({ code: "unexpected_answer", review: true })]),
  });
});
