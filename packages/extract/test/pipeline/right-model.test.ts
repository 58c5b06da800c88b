import { readFileSync } from "node:fs";
import { extractRegister, extractRegisters } from "@attest/extract";
import { expect, test } from "vitest";
import { INSTRUCTIONS } from "../../src/pipeline/prompt.js";
import { EMAIL, EMAIL_STATUSES, emailFacts, example } from "../support/email.js";
import { readAs } from "../support/outcome.js";
import { knowing, scriptedModel, shownLines } from "../support/scripted-model.js";

test.each([1, 2, 3, 7, 20])("the e-mail is read without error in chunks of %i lines", async (chunkLines) => {
  const { statuses, errors, register } = await readAs(EMAIL, emailFacts(), {
    chunkLines,
    modelName: "m",
    name: "e.txt",
  });
  expect([statuses, errors]).toEqual([EMAIL_STATUSES, []]);
  expect(register).toMatchObject({
    engagementRef: "ENG-7302-HW",
    asAt: "2026-06-30",
    note: "Priya says that her return is on its way.",
  });
  expect(register.attesters[0]?.returns).toEqual([
    {
      filedOn: "2026-05-06",
      coversTo: "2026-05-31",
      declared: "units in a property fund; a loan from a client bank",
    },
  ]);
  expect(register.extraction).toMatchObject({
    model: "m",
    source: "e.txt",
    dismissed: [1, 2, 5, 21].map((line) => ({ line })),
  });
});

test("quote marks and CRLF change nothing", async () => {
  const quoted = EMAIL.split("Register Notes")[0]!.replace(/^/gm, "> ").replaceAll("\n", "\r\n");
  expect(await readAs(quoted, emailFacts())).toMatchObject({ statuses: EMAIL_STATUSES, errors: [] });
});

test("the minutes are read without error", async () => {
  const [noor, felix] = ["Noor Haddad", "Felix Brandt"];
  const { statuses, errors } = await readAs(readFileSync(example("prose/minutes.txt"), "utf8"), {
    register: [{ lines: [2], field: "as_at", value: "30 June 2026" }],
    people: [
      { lines: [5], person: noor, role: "Engagement lead", cycle_opened: "1 December 2025" },
      { lines: [6], person: felix, role: "Senior manager", cycle_opened: "2 June 2025" },
      { lines: [7], person: "Wen Zhao", role: "Engagement administrator", cycle_opened: null },
    ],
    returns: [
      {
        lines: [10],
        person: noor,
        filed: "20 May 2026",
        covers_to: "31 May 2026",
        declared: ["no interests to report"],
      },
    ],
    changes: [{ lines: [11], person: felix, kind: "extended", on: "28 May 2026", until: "31 July 2026" }],
    holdings: [{ lines: [12], person: felix, holding: "a savings bond", acquired: null, disposed: null }],
  });
  expect([statuses, errors]).toEqual([
    { [noor]: "satisfied", [felix]: "not_yet_due", "Wen Zhao": "not_required" },
    [],
  ]);
});

test("the example in the instructions passes verification", async () => {
  const example = INSTRUCTIONS.split("Example:\n")[1]!.split("\n");
  const { dismissed: _, ...facts } = JSON.parse(example.pop()!);
  expect((await readAs(example.map((row) => row.slice(3)).join("\n"), facts)).errors).toEqual([]);
});

test("a value is the source's own text, whatever case and marks the model gives it", async () => {
  const facts = emailFacts();
  facts.people[0]!.person = "IMOGEN okafor";
  facts.returns[0]!.declared![0] = "Units; in a property-- fund";
  expect((await readAs(EMAIL, facts)).register).toEqual((await readAs(EMAIL, emailFacts())).register);
});

test("a closing quote ends a value", async () => {
  const text = EMAIL.replace("the shares in Harwick plc", 'the "shares in Harwick plc" rather quickly');
  expect(await readAs(text, emailFacts())).toMatchObject({ statuses: EMAIL_STATUSES, errors: [] });
});

test.each(["ann lee", "ann@firm.example"])(
  "a line that begins in lower case, with %s, is an entry of its own",
  async (ann) => {
    const text = `bob   senior_manager   cycle opened 2025-04-01
${ann}   engagement_lead   cycle opened 2025-11-03
bob   filed 2026-03-02   covering the period to 2026-04-30   declared: a loan; no shares
${ann}   filed 2026-05-06   covering the period to 2026-05-31   declared: nil`;
    expect(await extractRegister(text, { model: scriptedModel(), send: true })).toMatchObject({
      ok: true,
      diagnostics: [],
    });
  },
);

test("a first name is the one person on the roster whom it fits", async () => {
  const facts = emailFacts();
  facts.changes[0]!.person = "Callum";
  const text = EMAIL.replace("Callum Reid left", "Callum left");
  expect(await readAs(text, facts)).toMatchObject({ statuses: EMAIL_STATUSES, errors: [] });
});

test("code reads the dates: an impossible one is an error, and an ambiguous one a failure", async () => {
  const filedOn = (date: string) => {
    const facts = emailFacts();
    facts.returns[0]!.filed = date;
    return [EMAIL.replace("6 May 2026", date), facts] as const;
  };
  expect(await readAs(...filedOn("31 April 2026"))).toMatchObject({
    statuses: { "Imogen Okafor": "not_determinable" },
    errors: ["invalid_date 10"],
  });
  await expect(readAs(...filedOn("06/05/2026"))).rejects.toThrow("day first or month first");
  expect((await readAs(...filedOn("06/05/2026"), { dateOrder: "dmy" })).statuses).toEqual(EMAIL_STATUSES);
});

test("no line is clipped, and a chunk carries its heading and neighbours", async () => {
  const long = "word ".repeat(3000).trim();
  const model = scriptedModel(() => ({}));
  await extractRegister(["Team:", ..."abcdef", long, "g"].join("\n"), { model, send: true });
  const shown = model.requests
    .map(shownLines)
    .find((lines) => lines.some(({ line, isOwn }) => line === 8 && isOwn))!;
  expect(shown.map(({ text, isOwn }) => (isOwn ? text : `(${text})`))).toEqual([
    "(Team:)",
    "(d)",
    "(e)",
    "(f)",
    long,
    "(g)",
  ]);
});

test("a model that finds nobody gives a failure, never an empty worklist", async () => {
  const { registers, failures } = await extractRegisters(EMAIL, {
    model: scriptedModel(knowing({})),
    send: true,
  });
  expect([registers, failures[0]?.diagnostics[0]?.code]).toEqual([[], "no_roster"]);
});
