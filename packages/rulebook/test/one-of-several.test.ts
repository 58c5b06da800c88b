// Where a person has several cycles, returns, holdings or matters, and each must be told from its neighbours.
import { decide, explain, history } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { argumentsOf, attesterOf, decideExample, rulebookOf } from "./notation.js";

const OK = "filed 2026-04-20 to 2026-05-02";
const quarterly = (options) => `Quarterly ${JSON.stringify(options)}`;
const mattersOf = (code, ...example) =>
  decideExample(...example).matters.filter((each) => each.code === code);

describe("a resolution", () => {
  const facts = [
    "filed 2026-05-20 to 2026-03-31; filed 2026-08-20 to 2026-06-30; filed 2027-01-05 to 2026-12-31",
    "closed `filed_late` ending 2026-03-31 on 2026-06-01",
    "closed `filed_late` ending 2026-06-30 on 2026-09-01",
    "closed `no_return` ending 2026-09-30 on 2026-12-01",
  ].join("; ");
  const example = ["Quarterly", facts, "2027-01-10"] as const;

  test("is given in the history beside its own cycle", () => {
    expect(
      history(...argumentsOf(...example)).map(({ outcome, closedBy }) => [outcome, closedBy?.on]),
    ).toEqual([
      ["late", "2026-06-01"],
      ["late", "2026-09-01"],
      ["missing", "2026-12-01"],
      ["on_time", undefined],
      ["not_yet_due", undefined],
    ]);
  });

  test("is explained beside its own cycle", () => {
    const cycles = JSON.stringify(explain(decideExample(...example))).match(/A return for [^"]*/g);
    expect(cycles.map((text) => text.match(/\d{4}-\d\d-\d\d/g))).toEqual([
      ["2026-03-31", "2026-04-30", "2026-06-01"],
      ["2026-06-30", "2026-07-30", "2026-09-01"],
      ["2026-09-30", "2026-10-30", "2026-12-01"],
      ["2026-12-31", "2027-01-30"],
      ["2027-03-31", "2027-04-30"],
    ]);
  });
});

test("one cycle filed in grace is found among others that were on time", () => {
  const facts = "filed 2026-05-02 to 2026-03-31; filed 2026-07-05 to 2026-06-30";
  expect(decideExample("Quarterly", facts, "2026-07-10").findings).toMatchObject([
    { code: "filed_in_grace" },
  ]);
});

test("an item that was disposed of and is held again is rightly declared", () => {
  const facts = `${OK} declaring "a"; holds "a" disposed 2026-01-01; holds "a" acquired 2026-02-01`;
  expect(decideExample("IAR-1", facts, "2026-06-30").reason).toBe("in_order");
});

test("a disposal is no matter while every declared item has its holding", () => {
  const facts = `${OK} declaring "a"; holds "a"; holds "b" disposed 2026-01-01`;
  expect(mattersOf("unmatched_disposal", "IAR-1", facts, "2026-06-30")).toEqual([]);
});

test("returns disagree only with those for the same period", () => {
  const facts = ["03-31", "06-30", "09-30"].map(
    (day) => `filed 2026-${day} to 2026-${day} declaring "${day}"`,
  );
  expect(mattersOf("returns_disagree", "Quarterly", facts.join("; "), "2026-10-05")).toEqual([]);
});

test("each question is judged by its own answer", () => {
  const rulebook = rulebookOf('IAR-1 {"questions":{"Complied?":["yes"],"Any breach?":["no"]}}');
  const questioned = (answers) => {
    const person = attesterOf(OK);
    person.returns[0].answers = answers;
    return decide(person, { asAt: "2026-06-30", rulebook }).matters.map(({ about }) => about);
  };
  expect(questioned({ "Complied?": "yes", "Any breach?": "no" })).toEqual([]);
  expect(questioned({ "Complied?": "yes", "Any breach?": "yes" })).toEqual(["Any breach?"]);
});

test("a joining is timed by its earliest answer, in whatever order they are listed", () => {
  const rulebook = quarterly({ joiners: { due: { days: 10 } } });
  const returns = ["filed 2026-02-05 to 2026-02-01", "filed 2026-04-10 to 2026-03-31"];
  for (const listed of [returns, returns.toReversed()]) {
    const [joining] = history(
      ...argumentsOf(rulebook, `joined 2026-02-01; ${listed.join("; ")}`, "2026-04-20"),
    );
    expect(joining).toMatchObject({ kind: "joining", filedOn: "2026-02-05" });
  }
});

test.each([
  "opened 2062-01-01",
  'was "senior_manager" until 2062-01-01',
  'holds "a" acquired 2062-01-01',
  'holds "a" disposed 2062-01-01',
  "vacated 2062-01-01",
])("a date far ahead is found among sound ones: %s", (fact) => {
  const { findings } = decideExample("IAR-1", `${OK}; ${fact}`, "2026-06-30");
  expect(findings.map(({ code }) => code)).toContain("implausible_date");
});

describe("a return that was counted for another period", () => {
  const elsewhere = (facts, asAt) => decideExample("Quarterly", facts, asAt).evidence.countedElsewhere;

  test("is named if it stops nearer the missing period's end than its start", () => {
    expect(elsewhere("filed 2026-03-01 to 2026-02-15", "2026-05-20")).toMatchObject({
      mayBeFor: "2026-03-31",
    });
    expect(elsewhere("filed 2026-03-01 to 2026-02-14", "2026-05-20")).toBeUndefined();
  });

  test("is named for a late cycle only if it is the one that was late", () => {
    const late = (coversTo) => `filed 2026-06-20 to ${coversTo}`;
    expect(elsewhere(late("2026-06-20"), "2026-06-29")).toMatchObject({ mayBeFor: "2026-06-30" });
    expect(elsewhere(`filed 2026-05-20 to 2026-03-31; ${late("2026-06-20")}`, "2026-06-29")).toBeUndefined();
  });

  test("is not named when it was in time", () => {
    expect(elsewhere("filed 2026-04-10 to 2026-06-20", "2026-06-29")).toBeUndefined();
  });
});

describe("somebody who comes and goes", () => {
  const historyOf = (options, facts, asAt) => history(...argumentsOf(quarterly(options), facts, asAt));
  const periodsOwed = (facts) => historyOf({}, facts, "2026-12-20").map(({ endsOn }) => endsOn.slice(5));

  test("owes the periods that end in post, however the events are listed", () => {
    const events = ["vacated 2026-02-01", "joined 2026-05-01", "vacated 2026-08-01", "joined 2026-11-01"];
    expect(periodsOwed(events.join("; "))).toEqual(["06-30", "12-31"]);
    expect(periodsOwed(events.toReversed().join("; "))).toEqual(["06-30", "12-31"]);
  });

  test("is in post after leaving and joining on one day", () => {
    const facts = "vacated 2026-02-01; joined 2026-02-01; vacated 2026-08-01; joined 2026-11-01";
    expect(periodsOwed(facts)).toEqual(["03-31", "06-30", "12-31"]);
  });

  test("answers an earlier joining with the return for a later one", () => {
    const facts = "joined 2026-01-10; vacated 2026-01-15; joined 2026-02-01; filed 2026-02-05 to 2026-02-05";
    const cycles = historyOf({ joiners: { due: { days: 10 } } }, facts, "2026-03-01");
    expect(cycles.filter(({ kind }) => kind === "joining")).toMatchObject([
      { filedOn: "2026-02-05", outcome: "late" },
      { filedOn: "2026-02-05", outcome: "on_time" },
    ]);
  });

  test("may look back for a joining, but not for a period", () => {
    const joiners = { due: { days: 10 }, lookBack: { days: 45 } };
    const cycles = historyOf({ joiners }, "joined 2026-03-01; filed 2026-03-05 to 2026-02-25", "2026-06-01");
    expect(cycles.map(({ outcome }) => outcome)).toEqual(["on_time", "missing", "not_yet_due"]);
  });

  test("is unclear if only one of the events has no date", () => {
    expect(decideExample("Quarterly", "joined 2026-02-01; joined", "2026-06-01").reason).toBe(
      "roster_events_unclear",
    );
  });
});

test("an extension goes to the nearest due date, though a joining's falls after a later period's", () => {
  const rulebook = quarterly({ joiners: { due: { days: 100 } } });
  const { cycles } = decideExample(
    rulebook,
    "joined 2026-03-01; extended 2026-04-29 until 2026-07-15",
    "2026-06-01",
  );
  expect(cycles.map(({ dueOn }) => dueOn)).toEqual(["2026-06-09", "2026-07-15", "2026-07-30"]);
});
