import { expect, test } from "vitest";
import { EMAIL, EMAIL_STATUSES, emailFacts } from "../support/email.js";
import { filing, member } from "../support/facts.js";
import { readAs } from "../support/outcome.js";

const story = (name) => `${name} is a senior manager, whose cycle opened on 1 June 2025.
${name} filed on 6 May 2026, covering the period to 30 June 2026, declaring none.`;

/** Ann's and Bob's statuses, when the model reads both stories rightly and passes over all else. */
async function statuses({ before = "Hello,", afterAnn = "", afterBob = "" }) {
  const text = `${before}\n\n${story("Ann Lee")}${afterAnn}\n\n${story("Bob Roe")}${afterBob}`;
  const starts = ["Ann Lee", "Bob Roe"].map((name) => ({
    name,
    line: text.split("\n").findIndex((line) => line.startsWith(`${name} is a`)) + 1,
  }));
  const { statuses, errors } = await readAs(text, {
    people: starts.map(({ name, line }) => member([line], name, "senior manager", "1 June 2025")),
    returns: starts.map(({ name, line }) => filing([line + 1], name, "6 May 2026", "30 June 2026", "none")),
  });
  return [...Object.values(statuses), errors.length > 0];
}

const [HELD, FINE] = ["not_determinable", "satisfied"];

test.each([
  "\nThat return was withdrawn.",
  " That return was withdrawn.",
  "\n\nThat return was withdrawn.",
  "\n\nThe form came back blank.",
  "\nIt turned out to be her brother's.",
  " We sent it back.",
  "\nDiese Erklärung wurde zurückgezogen.",
  "\nWithdrawn",
  "\n\nAnn Lee took it back.",
])("%j after Ann's return holds her alone", async (afterAnn) => {
  expect(await statuses({ afterAnn })).toEqual([HELD, FINE, true]);
});

test("a sentence holds the person whom it names, and not the last one named", async () => {
  expect(await statuses({ afterBob: "\nAnn Lee has withdrawn hers." })).toEqual([HELD, FINE, true]);
});

test.each([{ before: "The returns below are unsigned." }, { afterBob: "\n\nBoth were withdrawn." }])(
  "%j holds everybody who filed",
  async (text) => {
    expect(await statuses(text)).toEqual([HELD, HELD, true]);
  },
);

test.each([
  { before: "Here are the returns that we have." },
  { afterBob: "\nMany thanks." },
  { afterBob: "\n\nLet me know if you need anything else." },
  { afterAnn: "\nNext:" },
])("%j holds nobody", async (text) => {
  expect(await statuses(text)).toEqual([FINE, FINE, false]);
});

test("somebody who has no return stays on the worklist", async () => {
  const text = EMAIL.replace("Many thanks.", "Priya Raman has not sent the form.");
  expect((await readAs(text, emailFacts())).statuses).toEqual(EMAIL_STATUSES);
});
