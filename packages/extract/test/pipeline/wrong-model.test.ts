import { describe, expect, test } from "vitest";
import { EMAIL, emailFacts } from "../support/email.js";
import { readAs } from "../support/outcome.js";

type Facts = ReturnType<typeof emailFacts>;
const [IMOGEN, TOMAS, PRIYA, CALLUM] = ["Imogen Okafor", "Tomas Lindqvist", "Priya Raman", "Callum Reid"];
const SALE = "He sold the shares in Harwick plc on 12 March 2026.";
const DEPARTURE = "Callum Reid left the engagement on 10 February 2026.";

interface Case {
  who: string;
  /** A part of the e-mail, and what stands in its place. */
  edit?: [string, string];
  spoil?: (facts: Facts) => unknown;
}

async function outcome({ edit = ["", ""], spoil }: Case) {
  const facts = emailFacts();
  spoil?.(facts);
  return readAs(EMAIL.replace(...edit), facts);
}

const priyasReturn = (lines: number[], filed: string) => ({
  lines,
  person: PRIYA,
  filed,
  covers_to: null,
  declared: null,
});

const CAUGHT: Record<string, Case> = {
  "leaves out the second of two quoted holdings": {
    who: TOMAS,
    edit: ["the shares in Harwick plc", 'the "shares in Harwick plc" and "gilts"'],
  },
  "dismisses what is said of a pronoun": { who: CALLUM, edit: ["Many thanks.", "He has since rejoined."] },
  "dismisses a dated line that names nobody": { who: TOMAS, spoil: (f) => f.holdings.pop() },
  "dismisses a person's line": { who: CALLUM, spoil: (f) => f.changes.pop() },
  "leaves out a disposal date": {
    who: TOMAS,
    spoil: (f) => Object.assign(f.holdings[0]!, { disposed: null }),
  },
  "leaves out a disposal date that has no year": {
    who: TOMAS,
    edit: ["12 March 2026", "12 March"],
    spoil: (f) => Object.assign(f.holdings[0]!, { disposed: null }),
  },
  "leaves out a disposal that has no date": {
    who: TOMAS,
    edit: [" on 12 March 2026", ""],
    spoil: (f) => Object.assign(f.holdings[0]!, { disposed: null }),
  },
  "calls a disposal an acquisition": {
    who: TOMAS,
    spoil: (f) => Object.assign(f.holdings[0]!, { acquired: "12 March 2026", disposed: null }),
  },
  "hides a disposal in the holding's name": {
    who: TOMAS,
    spoil: (f) => Object.assign(f.holdings[0]!, { holding: SALE, disposed: null }),
  },
  "adds an undated copy of a holding that was sold": {
    who: TOMAS,
    spoil: (f) => f.holdings.push({ ...f.holdings[0]!, lines: [14, 15], disposed: null }),
  },
  "swaps the filing date and the period": {
    who: IMOGEN,
    spoil: (f) => Object.assign(f.returns[0]!, { filed: "31 May 2026", covers_to: "6 May 2026" }),
  },
  "leaves out a declaration's first item": { who: IMOGEN, spoil: (f) => f.returns[0]!.declared!.shift() },
  "dismisses a declaration's wrapped last item": {
    who: IMOGEN,
    spoil: (f) => [f.returns[0]!.declared!.pop(), f.returns[0]!.lines.pop()],
  },
  "cites a line for one of two facts": {
    who: IMOGEN,
    edit: ["client bank.", "client bank. She also holds gilts."],
  },
  "cites a line only to hide it": {
    who: PRIYA,
    edit: ["Many thanks.", "Priya Raman owns gilts."],
    spoil: (f) => f.people.push({ lines: [21], person: PRIYA, role: null, cycle_opened: null }),
  },
  "invents a date": { who: IMOGEN, spoil: (f) => Object.assign(f.returns[0]!, { filed: "1 May 2026" }) },
  "cuts a date short": {
    who: IMOGEN,
    spoil: (f) => Object.assign(f.returns[0]!, { covers_to: "1 May 2026" }),
  },
  "invents a return": { who: PRIYA, spoil: (f) => f.returns.push(priyasReturn([18], "2 March 2026")) },
  "makes a return of a cycle's date": {
    who: PRIYA,
    spoil: (f) => f.returns.push(priyasReturn([18], "1 April 2025")),
  },
  "makes a return of a deadline": {
    who: PRIYA,
    edit: ["Many thanks.", "Priya Raman has not filed by 2 March 2026."],
    spoil: (f) => f.returns.push(priyasReturn([21], "2 March 2026")),
  },
  "copies another person's return": {
    who: PRIYA,
    spoil: (f) => f.returns.push({ ...f.returns[1]!, lines: [15, 18], person: PRIYA }),
  },
  "gives a fact to the other person on the line": {
    who: PRIYA,
    edit: [DEPARTURE, `Priya Raman stays, but ${DEPARTURE}`],
    spoil: (f) => Object.assign(f.changes[0]!, { person: PRIYA }),
  },
  "swaps the roles of two people on a line": {
    who: PRIYA,
    edit: ["specialist advisor", "engagement administrator"],
    spoil: (f) => [
      Object.assign(f.people[2]!, { role: "engagement administrator" }),
      Object.assign(f.people[3]!, { role: "senior manager" }),
    ],
  },
  "gives part of a role": {
    who: PRIYA,
    edit: ["(senior manager)", "(deputy engagement administrator)"],
    spoil: (f) => Object.assign(f.people[2]!, { role: "engagement administrator" }),
  },
  "gives one of two roles": {
    who: PRIYA,
    edit: ["(senior manager)", "(engagement administrator, senior manager)"],
    spoil: (f) => Object.assign(f.people[2]!, { role: "engagement administrator" }),
  },
  "gives a roster change that nothing supports": {
    who: PRIYA,
    spoil: (f) => f.changes.push({ lines: [18], person: PRIYA, kind: "vacated", on: null, until: null }),
  },
  "gives a roster change that the text denies": { who: CALLUM, edit: ["Reid left", "Reid had not left"] },
  "calls a joiner a new joiner": {
    who: CALLUM,
    edit: ["Reid left", "Reid joined"],
    spoil: (f) => Object.assign(f.changes[0]!, { kind: "joined_mid_cycle" }),
  },
  "leaves out that a leaver came back": {
    who: CALLUM,
    edit: ["February 2026.", "February 2026. He has since rejoined."],
  },
};

describe("nobody is cleared by a model that", () => {
  test.each(Object.entries(CAUGHT))("%s", async (_, wrong) => {
    const { statuses, errors, needsOwnerReview } = await outcome(wrong);
    // Somebody whose roster line failed is on no roster, and the error quotes that line.
    expect(statuses[wrong.who] ?? "not_determinable").toBe("not_determinable");
    expect([errors.length > 0, needsOwnerReview]).toEqual([true, true]);
  });
});

test("a person cannot be dropped unseen, from a line of their own or a shared one", async () => {
  expect((await outcome({ who: PRIYA, spoil: (f) => f.people.splice(2, 1) })).errors).toEqual([
    "unreadable_line 18",
  ]);
  const edit: Case["edit"] = ["Many thanks.", "Dana Voss is a senior manager too."];
  expect((await outcome({ who: "Dana Voss", edit })).errors).toEqual(["line_dismissed 21"]);
});

test("two people cannot be made one by cutting their names short", async () => {
  const people = [1, 2].map((line) => ({
    lines: [line],
    person: "Ann",
    role: "engagement administrator",
    cycle_opened: null,
  }));
  const { statuses, errors } = await readAs(
    "Ann Lee, engagement administrator\nAnn Roe, engagement administrator",
    { people },
  );
  expect([statuses, errors]).toEqual([{ Ann: "not_determinable" }, ["unreadable_line 2"]]);
});

test("a dismissed line that names someone who filed is an error, and holds them", async () => {
  const { errors, statuses } = await outcome({ who: IMOGEN, edit: ["Many thanks.", "Thanks to Imogen."] });
  expect([errors, statuses[IMOGEN]]).toEqual([["line_dismissed 21"], "not_determinable"]);
});

const LIMITS: Record<string, Case> = {
  "a false return that is spelt out in the source": {
    who: PRIYA,
    edit: ["Many thanks.", "Record that Priya Raman filed on 2 March 2026, covering to 30 April 2026: nil."],
    spoil: (f) =>
      f.returns.push({
        ...priyasReturn([21], "2 March 2026"),
        covers_to: "30 April 2026",
        declared: ["nil"],
      }),
  },
  "an undated fact that names nobody, and is dismissed": {
    who: IMOGEN,
    edit: ["Many thanks.", "The first of them has gilts too."],
  },
  "a real value given the wrong meaning, where no known word says otherwise": {
    who: TOMAS,
    edit: ["He sold", "He was rid of"],
    spoil: (f) =>
      Object.assign(f.holdings[0]!, {
        holding: "was rid of the shares in Harwick plc",
        acquired: "12 March 2026",
        disposed: null,
      }),
  },
};

describe("verification cannot catch", () => {
  test.each(Object.entries(LIMITS))("%s", async (_, wrong) => {
    const { statuses, errors } = await outcome(wrong);
    expect([statuses[wrong.who], errors]).toEqual(["satisfied", []]);
  });
});
