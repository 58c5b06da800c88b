// What a program that imports decide() relies on: its options, its types, and the shapes that are published.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import {
  AttesterSchema,
  decide,
  defineRestricted,
  dueDates,
  history,
  IAR1,
  nextChange,
  parseAttester,
  summarizeFacts,
} from "@attest/rulebook";
import { refuseNearMisses } from "@attest/rulebook/internal";
import { toJsonSchema } from "@valibot/to-json-schema";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { decisionSchema } from "../src/decision.schema.js";
import { attesterSchema } from "../src/facts/attester.schema.js";
import { attesterOf, rulebookOf } from "./notation.js";

const read = (path) => readFileSync(fileURLToPath(new URL(path, import.meta.url)), "utf8");
const asAt = "2026-06-30";
const person = attesterOf("filed 2026-04-20 to 2026-05-02");
const [filed] = person.returns;

describe("an option's name", () => {
  test.each([
    [{ asAt, ruleBook: IAR1 }, "ruleBook", "rulebook"],
    [{ asAt, rule_book: undefined }, "rule_book", "rulebook"],
    [{ asAt, policy: IAR1 }, "policy", "rulebook"],
    [{ asAt, rulebooks: [IAR1] }, "rulebooks", "rulebook"],
    [{ asAt, restriced: [] }, "restriced", "restricted"],
    [{ asAt, restrictedd: "clients.csv" }, "restrictedd", "restricted"],
    [{ asAt, restrictedList: [] }, "restrictedList", "restricted"],
    [{ asOf: asAt }, "asOf", "asAt"],
  ])("that is a near miss throws: %#", (options, key, meant) => {
    for (const ask of [decide, history, nextChange, summarizeFacts]) {
      expect(() => ask(person, options)).toThrow(new TypeError(`${key}: is not an option: write "${meant}"`));
    }
  });

  test.each([
    [IAR1, "a rulebook or a list by itself"],
    [asAt, '"2026-06-30"'],
    [null, "null"],
  ])("is needed, where every option may be left out: %#", (options, given) => {
    expect(() => refuseNearMisses(options, ["asAt", "rulebook"])).toThrow(
      new TypeError(`options: pass an object with any of asAt, rulebook, not ${given}`),
    );
    expect(() => refuseNearMisses(undefined, ["asAt"])).not.toThrow();
  });

  test("is needed for a parsed list too", () => {
    const clients = defineRestricted([]);
    expect(() => decide(person, { asAt, clients })).toThrow('clients: is not an option: write "restricted"');
    expect(() => refuseNearMisses(clients, ["restricted"])).toThrow("not a rulebook or a list by itself");
  });

  test("throws in dueDates too", () => {
    expect(() => dueDates({ role: "a", from: asAt, ruleBook: IAR1 })).toThrow('write "rulebook"');
    expect(() => dueDates({ roles: ["a"], from: asAt })).toThrow('write "role"');
    expect(() => dueDates({ role: "a", from: asAt, evnt: "signing" })).toThrow('write "event"');
    expect(() => dueDates({ role: "a", form: asAt })).toThrow('write "from"');
  });

  test.each([
    { rulebookId: "IAR-1" },
    { rulebooks: undefined },
    { rulebook: IAR1, previous: IAR1 },
    { dateOrder: "dmy", signal: null },
    { rulebook: undefined, restricted: undefined },
  ])("that could not have changed the answer is let be: %#", (others) =>
    expect(decide(person, { asAt, ...others }).status).toBe("satisfied"),
  );
});

describe("parseAttester", () => {
  test("gives an attester from a database's rows, and leaves them alone", () => {
    const event = { kind: "waived", on: null, until: asAt };
    const resolution = { closes: "no_return", on: asAt, by: "A" };
    const unreadable = [{ field: "holdings", detail: "smudged" }];
    const noted = (entry) => [
      { ...entry, note: null },
      { ...entry, note: "why" },
    ];
    const rows = {
      ...person,
      ref: 7,
      office: "Leeds",
      unreadable,
      rosterEvents: noted(event),
      resolutions: noted(resolution),
    };
    const before = structuredClone(rows);
    expect(parseAttester(rows)).toStrictEqual({
      ok: true,
      attester: {
        ...rows,
        ref: "7",
        rosterEvents: [event, rows.rosterEvents[1]],
        resolutions: [resolution, rows.resolutions[1]],
      },
    });
    expect(rows).toEqual(before);
    expect(AttesterSchema["~standard"]).toMatchObject({ version: 1, vendor: "attest" });
    expect(AttesterSchema["~standard"].validate(person)).toStrictEqual({ value: person });
  });

  test.each([
    [null, []],
    [{ ...person, role: 7 }, ["role"]],
    [{ ...person, holdings: [7] }, ["holdings", 0]],
    [
      { ...person, returns: [...Array(10).fill(filed), { ...filed, filedOn: null }] },
      ["returns", 10, "filedOn"],
    ],
    [
      { ...person, returns: [{ ...filed, answers: { "Q1. Any\n[2]?": 7 } }] },
      ["returns", 0, "answers", "Q1. Any\n[2]?"],
    ],
  ])("gives the problems of a bad one, which a framework gets with their keys: %#", (value, path) => {
    const problems = value
      ? decide(value, { asAt }).problems
      : [{ path: "", message: "pass an object, not null", code: "invalid" }];
    expect(parseAttester(value)).toEqual({ ok: false, problems });
    expect(AttesterSchema["~standard"].validate(value)).toEqual({
      issues: [{ message: problems[0].message, path }],
    });
  });
});

describe("a key of an attester", () => {
  const holding = { relationship: "a loan", disposedOn: null };
  const waiver = { kind: "waived", on: null, until: asAt };
  const resolution = { closes: "no_return", on: asAt, by: "A" };

  test.each([
    [{ earlierRole: [] }, ["earlierRole"], "earlierRoles"],
    [{ earlier_roles: [] }, ["earlier_roles"], "earlierRoles"],
    [{ Events: [] }, ["Events"], "events"],
    [{ cycleOpenedOn: undefined, "cycle opened": asAt }, ["cycle opened"], "cycleOpenedOn"],
    [{ returns: [{ ...filed, answer: {} }] }, ["returns", 0, "answer"], "answers"],
    [{ holdings: [holding, { ...holding, acquiredAt: asAt }] }, ["holdings", 1, "acquiredAt"], "acquiredOn"],
    [{ rosterEvents: [{ ...waiver, return_kind: "k" }] }, ["rosterEvents", 0, "return_kind"], "returnKind"],
    [{ resolutions: [{ ...resolution, untill: asAt }] }, ["resolutions", 0, "untill"], "until"],
  ])("that is a near miss is a problem: %j", (slip, path, meant) => {
    const message = `is not a known key: write "${meant}"`;
    expect(parseAttester({ ...person, ...slip }).problems).toMatchObject([{ message, code: "unknown_key" }]);
    expect(AttesterSchema["~standard"].validate({ ...person, ...slip }).issues).toEqual([{ message, path }]);
  });

  test.each([
    { earlierRole: "clerk", earlierRoles: [] },
    { concernId: 7, roles: [], agents: [], idea: 1 },
    { resolutions: [{ ...resolution, notes: "", unit: 3 }] },
  ])("that loses no fact is kept: %j", (others) => {
    expect(parseAttester({ ...person, ...others })).toEqual({ ok: true, attester: { ...person, ...others } });
  });

  test("cycleOpenedOn may be left out under recurring, and only there", () => {
    const { cycleOpenedOn: _, ...rest } = attesterOf("nothing filed");
    expect(decide(rest, { asAt, rulebook: rulebookOf("Quarterly") }).status).toBe("missing");
    expect(decide(rest, { asAt }).problems).toMatchObject([{ path: "cycleOpenedOn", code: "absent" }]);
    expect(parseAttester(rest).attester.cycleOpenedOn).toBeNull();
  });
});

describe("the published JSON Schemas", () => {
  const [attesters, decisions] = ["attester", "decision"].map((name) =>
    JSON.parse(read(`../schemas/${name}.schema.json`)),
  );

  test("are those of the source", () => {
    const written = (schema) => toJsonSchema(schema, { ignoreActions: ["check"] });
    expect(attesters).toEqual({ title: "attest attester", ...written(attesterSchema()) });
    expect(decisions).toEqual({ title: "attest decision", ...written(decisionSchema()) });
  });

  test.each([
    { role: undefined },
    { returns: [{ ...filed, filedOn: "2026-04-20T10:00:00Z" }] },
    { rosterEvents: [{ kind: "waived", on: null }] },
    { resolutions: [{ closes: "cycle_old", on: asAt, by: "A" }] },
    { events: [{ name: "signed" }] },
    { concerns: [{ about: " ", on: asAt }] },
  ])("refuse %j, as parseAttester does", (fault) => {
    const isAttester = new Ajv({ allowUnionTypes: true }).compile(attesters);
    expect([isAttester({ ...person, ...fault }), parseAttester({ ...person, ...fault }).ok]).toEqual([
      false,
      false,
    ]);
  });
});

test("a misspelt key that is needed is only said to be absent", () => {
  const { returns, ...rest } = person;
  expect(parseAttester({ ...rest, retuns: returns }).problems).toMatchObject([
    { path: "returns", code: "absent" },
  ]);
});

test.each([[{ asAt, rulebookId: "IAR-1" }], [{ asAt, restricted_count: 3 }]])(
  "a label that begins with an option's name is no slip: %j",
  (options) => {
    expect(decide(person, options).status).toBe("satisfied");
  },
);
