import { describe, expect, test } from "vitest";
import { about, change, filing, interest, member } from "../support/facts.js";
import { readAs } from "../support/outcome.js";
import type { Facts } from "../support/scripted-model.js";

const ANN = "Ann Lee";
const [FILED, COVERS, DAY, UNTIL] = ["6 May 2026", "30 June 2026", "12 March 2026", "31 July 2026"];
const OPENING =
  "Position as at 30 June 2026.\nAnn Lee is a senior manager, whose cycle opened on 1 June 2025.\n";
const RETURN = `She filed on ${FILED}, covering the period to ${COVERS}`;
const GILTS = `${RETURN}, declaring gilts`;

const declaring = (...items: string[]) => ({ returns: [filing([2, 3], ANN, FILED, COVERS, ...items)] });
const moving = (
  ...how: Parameters<typeof change> extends [unknown, unknown, ...infer Rest] ? Rest : never
) => ({ changes: [change([3], ANN, ...how)] });

/** The text begins at line 3, and the model reads the two lines above it rightly. */
function outcome(text: string, { register = [], people = [], ...facts }: Facts) {
  return readAs(OPENING + text, {
    ...facts,
    register: [about([1], "as_at", "30 June 2026"), ...register],
    people: [member([2], ANN, "senior manager", "1 June 2025"), ...people],
  });
}

describe("a right reading raises no error", () => {
  test.each<[string, Facts]>([
    [`${RETURN}, and confirmed that she has no interests.`, declaring("no interests")],
    [`${RETURN}. She reported gilts as well as a pension.`, declaring("gilts", "a pension")],
    [`${RETURN}, and discloses (a) gilts and (b) a pension.`, declaring("gilts", "a pension")],
    [
      `${RETURN}, and declared that she holds gilts.`,
      { ...declaring("gilts"), holdings: [interest([2, 3], ANN, "gilts")] },
    ],
    [`${RETURN}, declaring none. She holds no shares.`, declaring("none")],
    [
      `${GILTS}. She continues to hold the gilts.`,
      { ...declaring("gilts"), holdings: [interest([2, 3], ANN, "gilts")] },
    ],
    [`${GILTS}.\nI have received nothing else.`, declaring("gilts")],
    [`She filed on ${FILED} for the period 1 July 2025 to ${COVERS}: nil.`, declaring("nil")],
    [`She filed on ${FILED} as requested, covering 1 July 2025 - ${COVERS}: nil.`, declaring("nil")],
  ])("and leaves her satisfied: %j", async (text, facts) => {
    expect(await outcome(text, facts)).toMatchObject({ statuses: { [ANN]: "satisfied" }, errors: [] });
  });

  test.each([
    "left us",
    "left the audit team",
    "left ENG-1",
    "rotated off",
    "stood down",
    "was removed from the team",
  ])("Ann Lee %s", async (words) => {
    expect(await outcome(`Ann Lee ${words} on ${DAY}.`, moving("vacated", DAY))).toMatchObject({
      statuses: { [ANN]: "not_required" },
      errors: [],
    });
  });

  test.each(["Leavers:\n", "## Left the team\n\n"])("under the heading %j", async (heading) => {
    const line = 2 + heading.split("\n").length;
    const changes = [change([line], ANN, "vacated", DAY)];
    expect(await outcome(`${heading}- Ann Lee, ${DAY}`, { changes })).toMatchObject({
      statuses: { [ANN]: "not_required" },
      errors: [],
    });
  });

  test("where a name is also a verb", async () => {
    const facts = {
      people: [member([3], "Will May", "senior manager")],
      changes: [change([4], "Will May", "vacated", DAY)],
    };
    expect(await outcome(`Will May is a senior manager.\nWill May left on ${DAY}.`, facts)).toMatchObject({
      statuses: { "Will May": "not_required" },
      errors: [],
    });
  });
});

describe("Ann is not determinable if the model", () => {
  test.each([
    "Ann Lee left a message.",
    "Ann Lee transferred her pension.",
    "Ann Lee stepped up.",
    "Ann Lee may have left.",
    "Has Ann Lee left?",
  ])("makes a leaver of %j", async (text) => {
    expect((await outcome(text, moving("vacated"))).statuses[ANN]).toBe("not_determinable");
  });

  test.each<[string, string, Facts]>([
    [
      "gives her an unlisted person's departure",
      `Ann Lee replaces Cy Dunn, who left on ${DAY}.`,
      moving("vacated", DAY),
    ],
    [
      "gives her an unlisted person's return",
      `Cy Dunn filed on ${FILED}, covering to ${COVERS}: nil.`,
      declaring("nil"),
    ],
    [
      "takes a promise for a return",
      `She will file on ${FILED}, covering to ${COVERS}: nil.`,
      declaring("nil"),
    ],
    [
      "uses one date for two columns",
      `Ann Lee | ${COVERS} | | nil`,
      { returns: [filing([3], ANN, COVERS, COVERS, "nil")] },
    ],
    [
      "grants what was applied for",
      `Ann Lee has applied for an extension until ${UNTIL}.`,
      moving("extended", null, UNTIL),
    ],
    [
      "grants what was refused",
      `Ann Lee's extension until ${UNTIL} was refused.`,
      moving("extended", null, UNTIL),
    ],
    [
      "leaves out that she came back",
      `Ann Lee left on ${DAY}. She came back last week.`,
      moving("vacated", DAY),
    ],
    [
      "calls a holding declared",
      `${GILTS}, but also holds a bond.`,
      { ...declaring("gilts", "a bond"), holdings: [interest([2, 3], ANN, "a bond")] },
    ],
    [
      "leaves out what she has not declared",
      `${RETURN}: nil. She has not declared her gilts.`,
      declaring("nil"),
    ],
    [
      "borrows another list's heading",
      `Leavers:\nReminded:\nAnn Lee, ${DAY}`,
      { changes: [change([5], ANN, "vacated", DAY)] },
    ],
    ["leaves out a second declaration", `${GILTS}. She also declared a bond.`, declaring("gilts")],
    [
      "leaves out a second holding",
      `${GILTS}.\nShe holds gilts. She also holds a bond.`,
      { ...declaring("gilts"), holdings: [interest([2, 4], ANN, "gilts")] },
    ],
    [
      "dismisses the last item of a list",
      `${RETURN}, declaring:\n- Gilts\n- A bond`,
      { returns: [filing([2, 3, 4], ANN, FILED, COVERS, "Gilts")] },
    ],
    [
      "takes a sale for the start of a period",
      `She filed on ${FILED}: nil. Gilts went ${DAY} - ${COVERS} was the end.`,
      declaring("nil"),
    ],
  ])("%s", async (_, text, facts) => {
    expect((await outcome(text, facts)).statuses[ANN]).toBe("not_determinable");
  });

  test.each([
    "She no longer holds the gilts.",
    "The gilts have been sold.",
    "\nI have sold the gilts.",
    "\nGilts sold 30 June 2026",
    `Disposal of the gilts\nDate: ${DAY}`,
    `On ${DAY} the gilts went, as the broker wrote:`,
  ])("dismisses %j", async (text) => {
    expect((await outcome(`${GILTS}.\n${text}`, declaring("gilts"))).statuses[ANN]).toBe("not_determinable");
  });
});

test.each(["not the", "assistant to the"])(
  "nobody is exempt who is %s engagement administrator",
  async (words) => {
    const people = [member([3], "Cy Dunn", "engagement administrator")];
    expect(
      (await outcome(`Cy Dunn is ${words} engagement administrator.`, { people })).statuses["Cy Dunn"],
    ).toBe("not_determinable");
  },
);

test("people cannot be dropped behind a role in the plural", async () => {
  expect((await outcome("Our quality reviewers are Cy Dunn and Di Fox.", {})).errors).toEqual([
    "line_dismissed 3",
  ]);
});

test("a dated line cannot be hidden as the engagement's name", async () => {
  const text = `The gilts went on ${DAY}`;
  expect((await outcome(text, { register: [about([3], "engagement", text)] })).errors).toEqual([
    "unreadable_line 3",
  ]);
});
