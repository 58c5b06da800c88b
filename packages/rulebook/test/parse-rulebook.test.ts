import { readFileSync } from "node:fs";
import { decide, defineRulebook, IAR1, parseRulebook } from "@attest/rulebook";
import { toJsonSchema } from "@valibot/to-json-schema";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { rulebookSchema } from "../src/rulebook/rulebook.schema.js";
import { attesterOf } from "./notation.js";

const published = JSON.parse(
  readFileSync(new URL("../schemas/rulebook.schema.json", import.meta.url), "utf8"),
);
const editorAccepts = new Ajv().compile(published);

const least = { formatVersion: 1, id: "A-1", roles: { partner: { due: { days: 30 } } }, grace: {} };
const recurring = { periodsEnd: ["12-31"], trackedFrom: "2025-01-01" };
const week = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const yearly = (length) => Array.from({ length }, (_, index) => ({ from: `${2000 + index}-01-01` }));
const fullest = {
  ...least,
  name: "Policy",
  illustrative: false,
  roles: {
    partner: {
      due: { months: 120, days: 3653 },
      exempt: false,
      aliases: ["lead"],
      periodsEnd: ["02-28", "04-30"],
    },
    manager: { due: { on: ["01-31"] } },
    constructor: { exempt: true },
  },
  calendar: { rollForward: true, weekend: week.slice(1), holidays: Array(5000).fill("2026-12-25") },
  treat: {
    undeclared_holding: "status",
    filed_late: "review",
    wrong_period: "note",
    extended: "review",
    cycle_old: "note",
  },
  periodFromFilingDay: true,
  nilDeclarations: [""],
  recurring: { ...recurring, joiners: { due: { days: 0 }, skipWithin: { months: 1 } }, leavers: { due: {} } },
  version: "2026.1",
  kinds: ["holdings"],
  questions: { complies: ["yes", ""] },
  amendments: [
    { from: "1999-01-01", grace: {}, questions: {}, joiners: { lookBack: {} }, leavers: { due: {} } },
    { from: "1998-01-01", roles: { manager: { due: { on: ["02-29"] }, periodsEnd: ["12-31"] } } },
    ...yearly(98),
  ],
};

const partner = (rule) => ({ roles: { partner: rule } });
const amended = (change) => ({ amendments: [{ from: "2026-01-01", ...change }] });
const NO_ROLE = "is not the name of a role of the rulebook:";
const LIST_IT = 'list it in "roles", as exempt if it comes into scope only later';
const A_DAY = 'write a day of the year as "mm-dd", such as "12-31"';
const A_DATE = 'write a real day from 1900 to 2999 as "yyyy-mm-dd"';

test.each([least, fullest, IAR1])(
  "$id is accepted, here and in an editor, and is kept as written",
  (data) => {
    expect(JSON.stringify(parseRulebook(data).rulebook)).toBe(JSON.stringify(data));
    expect(editorAccepts({ ...data })).toBe(true);
  },
);

test("the published schema is the one that is applied", () => {
  expect(published).toEqual({
    title: "attest rulebook",
    ...toJsonSchema(rulebookSchema(), { ignoreActions: ["check"] }),
  });
});

test("`$schema` is allowed, and is no part of the policy", () => {
  expect({ ...parseRulebook({ $schema: "x.json", ...least }).rulebook }).toStrictEqual(least);
});

test("the rulebook is a frozen copy", () => {
  const data = structuredClone(least);
  const { rulebook } = parseRulebook(data);
  data.roles.partner.due.days = 1;
  expect(Object.isFrozen(rulebook.roles.partner.due)).toBe(true);
  expect(decide(attesterOf('role "partner"'), { asAt: "2026-01-01", rulebook })).toMatchObject({
    dueOn: "2025-12-03",
    rulebookId: "A-1",
    illustrative: false,
  });
});

function codeOf(message) {
  if (message.startsWith("write")) return "invalid";
  if (message.startsWith("is absent")) return "absent";
  if (message.startsWith("is not a known key")) return "unknown_key";
  return message.endsWith("upgrade attest") ? "newer_format" : "conflict";
}

describe("a problem has its path and its fix", () => {
  // biome-ignore format: a row for each fault
  test.each([
    [{ formatVersion: 2 }, "formatVersion", "2 is newer than this version of attest reads: upgrade attest"],
    [{ formatVersion: "2" }, "formatVersion", 'write 1, not "2"'],
    [{ formatVersion: 0 }, "formatVersion", "write 1, not 0"],
    [{ id: " " }, "id", 'write a short name, such as "ACME-1", not " "'],
    [{ $schema: 1 }, "$schema", "write text, not 1"],
    [{ name: null }, "name", "write text, not null"],
    [{ illustrative: "yes" }, "illustrative", 'write true or false, not "yes"'],
    [{ grace: undefined }, "grace", 'is absent: write a period, such as { "days": 14 }'],
    [{ grace: [] }, "grace", 'write a period, such as { "days": 14 }, not a list'],
    [{ grace: { days: -1 } }, "grace.days", "write a whole number from 0 to 3653, not -1"],
    [{ grace: { days: 3654 } }, "grace.days", "write a whole number from 0 to 3653, not 3654"],
    [{ grace: { months: 120.5 } }, "grace.months", "write a whole number from 0 to 120, not 120.5"],
    [{ grace: { Day: 1 } }, "grace.Day", 'is not a known key: remove it, or write "days" if that is meant'],
    [{ grace: { dy: 1 } }, "grace.dy", 'is not a known key: remove it. The keys here are months and days'],
    [{ grace: { Mois: 1 } }, "grace.Mois", 'is not a known key: remove it. The keys here are months and days'],
    [{ grace: { date: 1 } }, "grace.date", 'is not a known key: remove it, or write "days" if that is meant'],
    [{ roles: [] }, "roles", "write an object that has each role under its name, not a list"],
    [{ roles: {} }, "roles", "has no roles: add at least one"],
    [{ roles: { "-": { exempt: true } } }, "roles.-", "is blank: write a name"],
    [{ roles: { a_b: { exempt: true }, "A B": { exempt: true } } }, "roles.A B", "compares alike with roles.a_b: remove or rename one of them"],
    [partner(null), "roles.partner", 'write { "due": { "days": 30 } } or { "exempt": true }, not null'],
    [partner({}), "roles.partner", 'is neither exempt nor due: add "due", or "exempt": true'],
    [partner({ exempt: false }), "roles.partner", 'is neither exempt nor due: add "due", or "exempt": true'],
    [partner({ exempt: true, due: {} }), "roles.partner", 'is both exempt and due: remove "exempt" or "due"'],
    [partner({ due: 30 }), "roles.partner.due", 'write { "days": 30 } or { "on": ["04-01"] }, not 30'],
    [partner({ due: { on: ["04-01"], days: 1 } }), "roles.partner.due", 'has both "on" and a period: keep one of them'],
    [partner({ due: { on: ["04-01"], months: 1 } }), "roles.partner.due", 'has both "on" and a period: keep one of them'],
    [partner({ due: { on: [] } }), "roles.partner.due.on", 'write a list of 1 to 365 days, such as ["12-31"]'],
    [partner({ due: { on: "04-01" } }), "roles.partner.due.on", 'write a list of 1 to 365 days, such as ["12-31"], not "04-01"'],
    [partner({ due: { on: ["02-29", "02-30"] } }), "roles.partner.due.on[1]", `${A_DAY}, not "02-30"`],
    [partner({ due: { on: ["04-31"] } }), "roles.partner.due.on[0]", `${A_DAY}, not "04-31"`],
    [partner({ due: { on: [["04-01"]] } }), "roles.partner.due.on[0]", `${A_DAY}, not a list`],
    [partner({ due: {}, aliases: "lead" }), "roles.partner.aliases", 'write a list of names, not "lead"'],
    [partner({ due: {}, aliases: [1] }), "roles.partner.aliases[0]", "write a name, not 1"],
    [partner({ due: {}, aliases: ["x", "Partner"] }), "roles.partner.aliases[1]", "compares alike with roles.partner: remove or rename one of them"],
    [partner({ due: {}, periodsEnd: ["12-31"] }), "roles.partner.periodsEnd", 'needs "recurring": add that, or remove "periodsEnd"'],
    [{ calendar: true }, "calendar", 'write an object, such as { "rollForward": true }, not true'],
    [{ calendar: { weekend: week } }, "calendar.weekend", "leaves no working day: remove at least one day"],
    [{ calendar: { weekend: "sunday" } }, "calendar.weekend", 'write a list of weekdays, not "sunday"'],
    [{ calendar: { weekend: ["Sun"] } }, "calendar.weekend[0]", `write one of ${week.join(", ")}, not "Sun"`],
    [{ calendar: { holidays: ["2026-02-30"] } }, "calendar.holidays[0]", `${A_DATE}, not "2026-02-30"`],
    [{ calendar: { holidays: Array(5001).fill("2026-12-25") } }, "calendar.holidays", "write a list of up to 5,000 dates"],
    [{ treat: "note" }, "treat", 'write an object, such as { "filed_late": "note" }, not "note"'],
    [{ treat: { filed_late: "ignore" } }, "treat.filed_late", 'write "status", "review" or "note", not "ignore"'],
    [{ treat: { cycle_old: "status" } }, "treat.cycle_old", 'write "review" or "note" (this finding cannot be a status), not "status"'],
    [{ nilDeclarations: "none" }, "nilDeclarations", 'write a list of wordings, not "none"'],
    [{ nilDeclarations: [null] }, "nilDeclarations[0]", "write text, not null"],
    [{ recurring: true }, "recurring", 'write an object with "trackedFrom", and "periodsEnd", "events" or "renewal", not true'],
    [{ recurring: { periodsEnd: ["12-31"] } }, "recurring.trackedFrom", `is absent: ${A_DATE}`],
    [{ recurring: { ...recurring, periodsEnd: Array(13).fill("12-31") } }, "recurring.periodsEnd", 'write a list of 1 to 12 days, such as ["12-31"]'],
    [{ recurring: { ...recurring, joiners: 10 } }, "recurring.joiners", 'write an object, such as { "due": { "days": 30 } }, not 10'],
    [{ recurring: { ...recurring, leavers: {} } }, "recurring.leavers.due", 'is absent: write a period, such as { "days": 14 }'],
    [{ version: 2 }, "version", 'write text, such as "2026.1", not 2'],
    [{ kinds: [] }, "kinds", 'write a list of one or more kinds, such as ["holdings"]'],
    [{ kinds: ["a", "?"] }, "kinds[1]", 'write text with a letter or digit, not "?"'],
    [{ questions: [] }, "questions", 'write an object, such as { "complies": ["yes"] }, not a list'],
    [{ questions: { q: [] } }, "questions.q", 'write a list of the answers that need no review, such as ["yes"]'],
    [{ questions: { q: [true] } }, "questions.q[0]", "write text, not true"],
    [{ questions: { q: ["a"], "Q.": ["a"] } }, "questions.Q.", "compares alike with questions.q: remove or rename one of them"],
    [{ recurring: { ...recurring, joiners: { lookBack: 45 } } }, "recurring.joiners.lookBack", 'write a period, such as { "days": 14 }, not 45'],
    [{ amendments: {} }, "amendments", "write a list of up to 100 amendments, not an object"],
    [{ amendments: yearly(101) }, "amendments", "write a list of up to 100 amendments"],
    [{ amendments: [null] }, "amendments[0]", 'write an object with "from", and what changes from that day, not null'],
    [{ amendments: [{}] }, "amendments[0].from", `is absent: ${A_DATE}`],
    [{ amendments: [...yearly(2), ...yearly(1)] }, "amendments[2].from", "is the same day as amendments[0].from: join the two amendments"],
    [amended({ joiners: {} }), "amendments[0].joiners", 'needs "recurring": add that, or remove "joiners"'],
    [amended({ leavers: { due: {} } }), "amendments[0].leavers", 'needs "recurring": add that, or remove "leavers"'],
    [amended({ questions: { " ": ["a"] } }), "amendments[0].questions. ", "is blank: write a name"],
    [amended({ roles: 1 }), "amendments[0].roles", "write an object that has each role under its name, not 1"],
    [{ ...amended(partner({ due: {} })), roles: 1 }, "roles", "write an object that has each role under its name, not 1"],
    [amended(partner(null)), "amendments[0].roles.partner", 'write { "due": { "days": 30 } } or { "exempt": true }, not null'],
    [amended(partner({})), "amendments[0].roles.partner", 'is neither exempt nor due: add "due", or "exempt": true'],
    [amended(partner({ due: {}, aliases: [] })), "amendments[0].roles.partner.aliases", "is not a known key: remove it. The keys here are due, exempt and periodsEnd"],
    [amended({ roles: { Partner: { due: {} } } }), "amendments[0].roles.Partner", `${NO_ROLE} write "partner" if that is meant, or ${LIST_IT}`],
    [amended({ roles: { clerk: { due: {} } } }), "amendments[0].roles.clerk", `${NO_ROLE} ${LIST_IT}`],
  ])("case %#", (fault, path, message) => {
    expect(parseRulebook({ ...least, ...fault })).toEqual({ ok: false, problems: [{ path, message, code: codeOf(message) }] });
  });

  test.each([
    ["calender", "calendar"],
    ["GRACE", "grace"],
    ["rules", "roles"],
    ["ids", "id"],
    ["fullName", "name"],
    ["recurrence", "recurring"],
    ["nildeclaration", "nilDeclarations"],
    ["treats", "treat"],
    ["schema", "$schema"],
  ])("the key %s is nearest to %s", (key, known) => {
    expect(parseRulebook({ ...least, [key]: 1 }).problems[0].message).toContain(`"${known}"`);
  });

  test.each([[null], [undefined], ["IAR-1"], [[]]])("%j is no rulebook", (value) => {
    const message = expect.stringContaining(
      'write a JSON object with "formatVersion", "id", "roles" and "grace"',
    );
    expect(parseRulebook(value)).toEqual({
      ok: false,
      problems: [{ path: "", message, code: value === undefined ? "absent" : "invalid" }],
    });
  });
});

test("every problem is listed in one run", () => {
  const roles = { a: { due: { days: "x" }, exempt: true }, A: { alias: [] } };
  const { problems } = parseRulebook({ formatVersion: 3, graze: 1, calender: {}, roles });
  expect(problems.map(({ path }) => path)).toEqual([
    ...["graze", "calender", "formatVersion", "id", "roles.a.due.days", "roles.A.alias", "grace"],
    ...["roles.a", "roles.A", "roles.A"],
  ]);
  expect(problems[2].message).toContain("upgrade attest");
});

test("two amendments with no day are not said to have the same day", () => {
  const { problems } = parseRulebook({ ...least, amendments: [{}, {}] });
  expect(problems.map(({ code }) => code)).toEqual(["absent", "absent"]);
});

test("defineRulebook gives the rulebook, or throws every problem", () => {
  expect(defineRulebook(least)).toEqual(parseRulebook(least).rulebook);
  const bad = { ...least, id: 1, roles: {} };
  const message = `The rulebook has 2 problems:
  id: write a short name, such as "ACME-1", not 1
  roles: has no roles: add at least one`;
  expect(() => defineRulebook(bad)).toThrow(new TypeError(message, { cause: parseRulebook(bad).problems }));
  expect(() => defineRulebook(null)).toThrow(/^The rulebook has 1 problem:\n {2}write a JSON object/);
});

// biome-ignore format: a row for each fault
test.each([
  [{ $schema: 7 }, "text"],
  [{ name: 7 }, "text"],
  [{ version: 7 }, 'text, such as "2026.1"'],
  [{ illustrative: 7 }, "true or false"],
  [{ nilDeclarations: 7 }, "a list of wordings"],
  [{ nilDeclarations: [7] }, "text"],
  [{ kinds: 7 }, 'a list of one or more kinds, such as ["holdings"]'],
  [{ questions: 7 }, 'an object, such as { "complies": ["yes"] }'],
  [{ questions: { q: 7 } }, 'a list of the answers that need no review, such as ["yes"]'],
  [{ questions: { q: [7] } }, "text"],
  [{ calendar: 7 }, 'an object, such as { "rollForward": true }'],
  [{ calendar: { weekend: 7 } }, "a list of weekdays"],
  [{ calendar: { holidays: 7 } }, "a list of up to 5,000 dates"],
  [{ treat: { filed_late: 7 } }, '"status", "review" or "note"'],
  [{ amendments: 7 }, "a list of up to 100 amendments"],
  [{ amendments: [7] }, 'an object with "from", and what changes from that day'],
  [partner({ due: 7 }), '{ "days": 30 } or { "on": ["04-01"] }'],
  [partner({ due: {}, aliases: 7 }), "a list of names"],
  [partner({ due: {}, aliases: [7] }), "a name"],
  [{ recurring: 7 }, 'an object with "trackedFrom", and "periodsEnd", "events" or "renewal"'],
  [{ recurring: { ...recurring, joiners: 7 } }, 'an object, such as { "due": { "days": 30 } }'],
  [{ recurring: { ...recurring, events: 7 } }, "an object that has each event under its name"],
])("a number in %j is told what belongs there", (fault, wanted) => {
  expect(parseRulebook({ ...least, ...fault }).problems).toMatchObject([{ message: `write ${wanted}, not 7` }]);
});

// biome-ignore format: a row for each case
test.each([
  [[{ from: "2026-01-01" }, { from: "2026-02-01", events: { signing: {} } }], []],
  [[null], ["amendments[0]", "recurring.events"]],
  [[{ from: "2026-01-01", events: { "a-b": {}, "a b": {} } }], ["amendments[0].events.a b"]],
])("where only the amendments %j can give events, the problems are at %j", (amendments, paths) => {
  const { problems = [] } = parseRulebook({ ...least, recurring: { trackedFrom: "2025-01-01", events: {} }, amendments });
  expect(problems.map(({ path }) => path)).toEqual(paths);
});
