// Every expected figure here was counted from the table above it, and not taken from the code.
import { IAR1, type Status } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { align, type PersonAnswer } from "../../src/eval/align.js";
import { gradeDueDate, gradeFields, gradeOwnerReview, gradeStatus } from "../../src/eval/graders.js";
import { IN_ORDER, label, person } from "./people.js";

const answer = (people: PersonAnswer[], needsOwnerReview = false) => ({
  asAt: "2026-06-30",
  needsOwnerReview,
  people,
});

describe("status", () => {
  const rows: [labelled: Status, answered: Status | null][] = [
    ["satisfied", "satisfied"], // right
    ["missing", "missing"], // right, and flagged
    ["satisfied", "stale"], // a false alarm
    ["not_required", "missing"], // a false alarm
    ["not_yet_due", "contradicted"], // a false alarm
    ["not_determinable", "missing"], // misrouted
    ["not_determinable", "satisfied"], // an unknown that was passed
    ["stale", "satisfied"], // a missed breach
    ["contradicted", "not_required"], // a missed breach
    ["missing", "not_yet_due"], // a missed breach
    ["missing", "not_determinable"], // wrong, but somebody opens the file
    ["stale", "missing"], // wrong, but chased
    ["missing", null], // unanswered
    ["satisfied", null], // unanswered
  ];
  const labels = rows.map(([status], at) => person(`P-${at}`, { status }));
  const answers = rows.flatMap(([, status], at) => (status ? person(`P-${at}`, { status }) : []));
  const { statusMatrix, ...figures } = gradeStatus([
    align(label(labels), answer([...answers, person("P-99")])),
  ]);

  test("each kind of mistake is counted once, and an invented person not at all", () => {
    expect(figures).toEqual({
      people: 14,
      statusCorrect: 2,
      flagged: 6,
      falseAlarms: 3,
      misrouted: 1,
      breaches: 7,
      missedBreaches: 3,
      unknowns: 2,
      unknownsPassed: 1,
      unanswered: 2,
    });
  });

  test("the matrix has the label down the side", () => {
    expect(statusMatrix.missing).toEqual({
      missing: 1,
      contradicted: 0,
      stale: 0,
      not_determinable: 1,
      not_yet_due: 1,
      satisfied: 0,
      not_required: 0,
      unanswered: 1,
    });
  });
});

describe("fields", () => {
  const labels = [person("Zoë Lee", IN_ORDER), person("P-2", IN_ORDER), person("P-3")];
  const grade = (people: PersonAnswer[]) => gradeFields([align(label(labels), answer(people))], IAR1);

  test("two people compared make 16 cells, and the dropped and the invented add none", () => {
    const wrong = { ...IN_ORDER, return_filed_on: "2026-05-02", return_covers_to: null };
    expect(grade([person("P-2", wrong), person("P-4"), labels[0]!])).toMatchObject({
      fields: 16,
      fieldsCorrect: 14,
      correctByField: { role: 2, return_filed_on: 1, return_covers_to: 1 },
      dropped: 1,
      invented: 1,
    });
  });

  test("a reference's case, a role's spelling and the way that text was saved are no mistakes", () => {
    const saved = { ...IN_ORDER, role: "Engagement Lead", declared_relationship: "nothing\u00a0to  declare" };
    expect(grade([person("ZOE\u0308  LEE", saved)])).toMatchObject({
      fields: 8,
      fieldsCorrect: 8,
      invented: 0,
    });
  });

  test("other words are a mistake, even if they mean the same", () => {
    expect(grade([person("P-2", { ...IN_ORDER, declared_relationship: "nil" })]).fieldsCorrect).toBe(7);
  });

  test("a person given twice is invented once, and an unlabelled one never", () => {
    const partial = label(labels, { unlabelled: ["P-4"] });
    const people = [...labels, person("p-3"), person("P-4")];
    expect(gradeFields([align(partial, answer(people))], IAR1)).toMatchObject({ fields: 24, invented: 1 });
  });

  test("a register that was not read has no cells, and a misread date is seen", () => {
    const registers = [
      align(label(labels), undefined),
      align(label(labels), { ...answer(labels), asAt: null }),
    ];
    expect(gradeFields(registers, IAR1)).toMatchObject({
      registersRead: 1,
      asAtCorrect: 0,
      fields: 24,
      dropped: 0,
    });
  });
});

test("due date: a day out is wrong, and silence is not a right answer of none", () => {
  const none = { due_on: null };
  const labels = [
    person("A"),
    person("B"),
    person("C", none),
    person("D", none),
    person("E", none),
    person("F"),
  ];
  const answers = [
    person("A"), // right
    person("B", { due_on: "2026-05-03" }),
    person("C", none), // right
    { ...person("D", none), status: null },
    person("F", none),
  ];
  expect(gradeDueDate([align(label(labels), answer(answers))])).toEqual({ dueDateCorrect: 2 });
});

test("owner review: a register that was not read is neither right nor a missed review", () => {
  const flags = [
    [true, true],
    [true, true],
    [true, false],
    [true, null],
    [false, false],
    [false, true],
  ] as const;
  const registers = flags.map(([labelled, answered]) =>
    align(label([], { needs_owner_review: labelled }), answered === null ? undefined : answer([], answered)),
  );
  expect(gradeOwnerReview(registers)).toEqual({
    registers: 6,
    ownerReviewCorrect: 3,
    missedReviews: 1,
    ownerReviewMatrix: {
      review: { review: 2, no_review: 1, unanswered: 1 },
      no_review: { review: 1, no_review: 1, unanswered: 0 },
    },
  });
});
