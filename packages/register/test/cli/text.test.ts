import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { filed, IN_ORDER, lead, register, SAMPLES, unwrapped } from "./files.js";
import { run } from "./run.js";

const check = (stdin: string, ...flags: string[]) => run(["check", "-", ...flags], { stdin });

describe("the worklist", () => {
  test("gives each row its due date, why it is there and one next step", async () => {
    expect((await check(register())).stdout.split("\n").slice(2, 6)).toEqual([
      "missing  P-1  due 2026-05-02",
      "  No return has been filed for the cycle that opened on 2025-11-03.",
      "  Next: Ask them for a return that covers to 2026-05-02.",
      "",
    ]);
  });

  test("fits twenty people on two screens, though no two are alike", async () => {
    const roster = Array.from(
      { length: 20 },
      (_, at) => `P-${at}   engagement_lead   cycle opened 2025-10-${at + 10}`,
    );
    expect((await check(register({ roster }))).stdout.split("\n").length).toBeLessThan(80);
  });

  test("never presents somebody in review as fine", async () => {
    const { stdout } = await check(
      register({ returns: [filed("P-1")], holdings: ["P-1   bonds -- current"] }),
      "--all",
    );
    expect(stdout).toMatch(/^for review {2}P-1\n {2}The return filed 2026-05-01 does not declare "bonds"/m);
    expect(stdout).toContain("1 satisfied (1 for review)");
    expect(stdout).not.toMatch(/^satisfied|in order/m);
  });

  test("runs across registers, by status and then the longest overdue first", async () => {
    const late = register({ returns: [filed("P-1", "2026-05-17")] });
    const roster = [lead("P-2"), "P-3   engagement_lead   cycle opened 2025-01-06"];
    const { stdout } = await check(`${late}\n${register({ engagement: "ENG-2", roster })}`);
    expect(stdout.match(/^\w+ {2}P-\d/gm)).toEqual(["missing  P-3", "missing  P-2", "stale  P-1"]);
  });

  test("comes before what needs review, and then come counts that add up", async () => {
    const { stdout } = await run(["check", SAMPLES]);
    expect(stdout.match(/^[\w ]+(?=.*\n-{80}$)/gm)).toEqual(["Worklist", "Not decided"]);
    expect(unwrapped(stdout)).toContain(
      "6 registers, as at 2026-06-30, under IAR-1: 2 missing, 1 contradicted, 2 stale, 1 not determinable, 2 not yet due, 9 satisfied, 4 not required; 21 in all.",
    );
  });

  test("leaves out those who need nothing, unless --all is given", async () => {
    expect((await check(IN_ORDER)).stdout).not.toContain("P-1");
    expect((await check(IN_ORDER, "--all")).stdout).toContain("satisfied  P-1");
  });
});

describe("an empty worklist", () => {
  test("says that nobody needs chasing when everything was read", async () => {
    expect((await check(IN_ORDER)).stdout).toContain("Nobody needs chasing.");
  });

  test.each([
    ["a line was not understood", register({ returns: [filed("P-1"), filed("Q-77")] })],
    ["somebody is not determinable", register({ roster: ["P-1   astronaut   cycle opened 2025-11-03"] })],
    ["another register failed", `${IN_ORDER}\n${register({ engagement: "ENG-2", roster: [] })}`],
    ["nothing was checked", "Dear all,"],
  ])("is no all-clear when %s", async (_, text) => {
    const { stdout } = await check(text);
    expect(stdout).not.toContain("Nobody needs chasing");
    expect(stdout).toMatch(/^(Errors|Not decided|Not checked)/m);
  });
});

test("a diagnostic has its file, line, cause and the offending line", async () => {
  const line = filed("P-1", "2026-02-30");
  const { stdout, code } = await check(register({ returns: [line] }));
  expect(stdout).toContain("error  invalid_date  stdin:15\n");
  expect(stdout).toContain(`15 | ${line}\n`);
  expect(code).toBe(0);
});

test("a reason that a whole roster shares is given once, and everybody is still named", async () => {
  const text = register({ roster: [lead("P-1"), lead("P-2")] }).replace("Roster Changes\n---\n", "");
  const { stdout } = await check(text);
  expect(stdout.match(/Some of their facts/g)).toHaveLength(1);
  expect(stdout).toContain("not determinable  P-1\nnot determinable  P-2\n  Some of their facts");
});

test("a warning is shown, and asks for no review", async () => {
  const { stdout } = await check(`${register()}\n\n## Parking\nBay 4\n`);
  expect(stdout).toContain("warning  unknown_section");
  expect(unwrapped(stdout)).toContain("Of 1 person: 1 to chase, 0 not decided, 0 for review.");
});

describe("the layout", () => {
  test.each([
    [undefined, 80],
    [60, 60],
    [200, 100],
  ])("on %s columns is %i wide", async (columns, width) => {
    const { stdout } = await run(["check", SAMPLES, "--all"], {
      env: { NO_COLOR: "1" },
      ...(columns && { columns }),
    });
    const lines = stdout.split("\n").filter((line) => !line.includes(SAMPLES));
    expect(Math.max(...lines.map((line) => line.length))).toBe(width);
  });

  test("has colour on a terminal alone, and not under NO_COLOR", async () => {
    const piped = await run(["check", SAMPLES]);
    const terminal = await run(["check", SAMPLES], { columns: 80 });
    expect(piped.stdout).not.toContain("\u001b");
    expect(terminal.stdout).toContain("\u001b[31mmissing");
    expect(stripVTControlCharacters(terminal.stdout)).toBe(piped.stdout);
    for (const env of [{ NO_COLOR: "1" }, { TERM: "dumb" }]) {
      expect((await run(["check", SAMPLES], { columns: 80, env })).stdout).toBe(piped.stdout);
    }
  });
});
