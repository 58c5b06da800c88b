import { IAR1, rulebookHash } from "@attest/rulebook";
import { describeRulebook } from "@attest/rulebook/authoring";
import { expect, test } from "vitest";
import { PLACEHOLDERS } from "../../src/facts/items.js";
import { rulebookWith, YEARLY } from "./rulebook-with.js";

const EVERY_OPTION = {
  name: "Every option",
  version: "2026.2",
  roles: {
    partner: {
      due: { on: ["04-01", "10-01"] },
      aliases: ["director", "principal"],
      periodsEnd: ["08-31", "02-28"],
    },
    staff: { due: { months: 1, days: 5 }, aliases: [] },
    clerk: { exempt: true },
  },
  grace: { months: 1 },
  calendar: { rollForward: true, weekend: ["saturday", "friday"], holidays: ["2026-12-25", "2026-01-01"] },
  treat: { undeclared_holding: "status", filed_late: "review", cycle_old: "note", extended: "review" },
  periodFromFilingDay: true,
  nilDeclarations: ["", "Nothing.", "pending"],
  recurring: {
    ...YEARLY,
    joiners: { due: { days: 10 }, skipWithin: { months: 2 }, lookBack: { days: 45 } },
    leavers: { due: { days: 1 } },
    signEarly: { days: 16 },
    renewal: { months: 12 },
    maxAge: { days: 45 },
    events: {
      "report signed": { due: { days: 0 }, lookBack: { days: 30 } },
      "code issued": { on: ["2026-03-01", "2024-12-31", "2025-01-01"] },
      Role_Changed: { due: { months: 1 } },
    },
  },
  disposeWithin: { days: 30 },
  kinds: ["holdings", "annual report"],
  questions: { complies: ["yes"], "Any interests?": ["no", "none"] },
  amendments: [
    {
      from: "2027-01-01",
      roles: { clerk: { due: { on: ["02-29"] }, periodsEnd: ["11-30"] }, staff: { exempt: true } },
      questions: {},
      events: {},
      joiners: {},
    },
    { from: "2026-10-01", grace: { days: 0 }, joiners: { due: { days: 5 } }, leavers: { due: { days: 20 } } },
    { from: "2024-01-01", leavers: { due: { days: 2 } }, questions: { complies: ["yes", "n/a"] } },
    { from: "2028-01-01" },
  ],
};

const markdownOf = (options: object) => describeRulebook(rulebookWith(options), { format: "markdown" });

test("IAR-1, as text", async () => {
  await expect(describeRulebook(IAR1)).toMatchFileSnapshot("fixtures/iar-1.txt");
});

test.each([
  ["every-option", EVERY_OPTION],
  ["recurring-defaults", { recurring: YEARLY }],
  ["events-only", { recurring: { trackedFrom: "2025-01-01", events: { "back from leave": {} } } }],
  [
    "all-exempt",
    { roles: { clerk: { exempt: true } }, treat: { implausible_date: "note", joiner_exemption_old: "note" } },
  ],
])("%s, as Markdown", async (name, options) => {
  await expect(markdownOf(options)).toMatchFileSnapshot(`fixtures/${name}.md`);
});

test.each([
  [{ calendar: { weekend: [] } }, "\n- There is no weekend (option `calendar.weekend`).\n"],
  [
    { nilDeclarations: [] },
    '\n- No wording declares nothing (option `nilDeclarations`), so even "none" is an item.\n',
  ],
  [{ nilDeclarations: PLACEHOLDERS }, "A blank declaration is not stated.\n- The governing"],
  [{ periodFromFilingDay: true }, "need not say what day it covers to (option `periodFromFilingDay`).\n"],
  [{ periodFromFilingDay: true }, "ends, or gives no such day and was filed before the cycle opened.\n"],
  [{ kinds: ["holdings"] }, "`kind_not_stated`: A return does not say"],
  [
    { amendments: [{ from: "2026-01-01", grace: {} }] },
    "A cycle follows the rules of the day on which it opened.",
  ],
  [
    { amendments: [{ from: "2026-01-01", questions: { complies: ["yes"] } }] },
    "\n- `unexpected_answer`: A return leaves",
  ],
  [{ amendments: [{ from: "2026-01-01", roles: { staff: { exempt: true } } }] }, "\n- `role_exempt`: "],
  [
    { recurring: YEARLY, amendments: [{ from: "2026-01-01", leavers: { due: {} } }] },
    "a leaving for which no last return is owed",
  ],
])("%j says %j", (options, words) => {
  expect(markdownOf(options)).toContain(words);
});

test.each([{ rollForward: true }, { holidays: ["2026-01-01"] }])("%j cannot lack holidays", (calendar) => {
  expect(markdownOf({ calendar })).not.toContain("holidays_not_listed");
});

test("a rulebook's own text is never markup or a control code", () => {
  const id = "<b>``x`\n# \u001b[2J\u009b\u202e\u2028\u2029";
  const shown = '"<b>``x`\\n# \\u001b[2J\\u009b\\u202e\\u2028\\u2029"';
  const options = {
    id,
    name: id,
    illustrative: true,
    roles: { [id]: { exempt: true, aliases: [`${id}2`] } },
    nilDeclarations: [id],
    version: id,
    kinds: [id],
    questions: { [id]: [id] },
    recurring: { trackedFrom: "2025-01-01", events: { [id]: {} } },
    amendments: [{ from: "2026-01-01", roles: { [id]: { due: {} } } }],
  };
  const markdown = markdownOf(options);
  expect(markdown.split("\n")[0]).toBe(`# Rulebook \`\`\`${shown}\`\`\``);
  expect(markdown.replace(/```".*?"```/g, "")).not.toContain("<b>");
  expect(describeRulebook(rulebookWith(options))).toMatch(/^[\n -~]+$/);
});

test("a heading's rule is no wider than the page", () => {
  expect(describeRulebook(rulebookWith({ id: "x".repeat(90) })).split("\n")[1]).toBe("=".repeat(80));
});

test("the hash is shown under the title, and must be one", async () => {
  const hash = await rulebookHash(IAR1);
  expect(describeRulebook(IAR1, { hash })).toContain(`\n\nSHA-256: ${hash}\n\n`);
  for (const bad of [`#${hash}`, `${hash}#`, rulebookHash(IAR1)]) {
    expect(() => describeRulebook(IAR1, { hash: bad })).toThrow(
      /^hash: pass await rulebookHash\(rulebook\), not /,
    );
  }
});

test("the summary alone is the beginning of the whole", () => {
  const rulebook = rulebookWith(EVERY_OPTION);
  const brief = describeRulebook(rulebook, { summary: true });
  expect(describeRulebook(rulebook).split("\nWho owes a return\n")[0]).toBe(brief);
});

test.each(["formt", "hsah", "sumary"])("the misspelt option %s is the caller's bug", (option) => {
  expect(() => describeRulebook(IAR1, { [option]: true })).toThrow(`${option}: is not an option`);
});

test("an unparsed rulebook or an unknown format is the caller's bug", () => {
  expect(() => describeRulebook({ ...IAR1 })).toThrow(/is not parsed/);
  expect(() => describeRulebook(IAR1, { format: "html" })).toThrow(
    new TypeError('format: pass "text" or "markdown", not "html"'),
  );
});
