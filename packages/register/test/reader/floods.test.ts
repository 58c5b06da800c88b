import { parseRegisters } from "@attest/register";
import { parseCsv } from "@attest/register/table";
import { expect, test } from "vitest";

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const causes = ({ failures }) => failures.map(({ diagnostics: [{ code, line }] }) => `${code} ${line}`);

test("a roster of stray lines fails at the one that passes the limit, and shows what is wrong with them", () => {
  const result = parseRegisters(`## Attesters On Record\n${lines(100_002, (at) => `P-${at}`)}`);
  expect(causes(result)).toEqual(["too_large 100002"]);
  const [cause, first] = result.failures[0]?.diagnostics ?? [];
  expect(cause?.message).toContain("Over 100,000 people");
  expect(first).toMatchObject({ code: "unreadable_line", line: 2 });
});

test("10,000 registers with no roster fail one by one, and a text with more is refused whole", () => {
  const withRosterless = (count) =>
    parseRegisters(
      `## Engagement\nE-1\n## Attesters On Record\nP-1  lead\n## Engagement\n## Attesters On Record\n${lines(count - 1, () => "## Engagement")}`,
    );
  const most = withRosterless(10_000);
  expect([most.registers.length, most.failures.length]).toEqual([1, 10_000]);
  const more = withRosterless(10_001);
  expect([more.registers, causes(more)]).toEqual([[], ["no_roster 5"]]);
  expect(more.failures[0]?.diagnostics[0]?.message).toContain("Over 10,000");
});

test("the last of a flood of bad lines in a text is counted, and has its effects", () => {
  const returns = `${lines(20_005, () => "A  filed soon")}\nB  filed soon`;
  const text = `## Attesters On Record\nA  lead\nB  lead\n## Returns Filed\n${returns}\n## Holdings And Relationships On File\nB  a fund\n## Roster Changes\nnone\n`;
  const [register] = parseRegisters(text).registers;
  expect([register?.diagnostics.length, register?.diagnosticsOmitted]).toEqual([1000, 19_007]);
  expect(register?.attesters[1]?.unreadable?.map(({ field }) => field)).toEqual(["returns", "holdings"]);
});

test("the last of a flood of bad rows is counted, and has its effect", () => {
  const text = `person,role,filed\nA,lead,\nB,lead,\n${lines(20_001, () => "A,,soon")}\nB,,soon\n`;
  const [register] = parseCsv(text).registers;
  expect([register?.diagnostics.length, register?.diagnosticsOmitted]).toEqual([1000, 19_002]);
  expect(register?.attesters[1]?.unreadable).toEqual([
    { field: "returns", detail: "line 20005 was not understood" },
  ]);
});
