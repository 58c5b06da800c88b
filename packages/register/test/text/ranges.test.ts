// What an editor would underline for each diagnostic.
import { outlineText, parseRegisters } from "@attest/register";
import { parseJsonRegisters } from "@attest/register/files";
import { expect, test } from "vitest";
import { only, text } from "./register-text.js";

function underlined(source, parse = parseRegisters) {
  const lines = source.split(/\r\n?|\n/);
  const { registers, failures } = parse(source);
  return [...registers, ...failures]
    .flatMap(({ diagnostics }) => diagnostics)
    .map(({ line, column, endLine, endColumn }) => {
      const spanned = lines.slice(line - 1, endLine);
      return spanned
        .with(-1, spanned.at(-1).slice(0, endColumn - 1))
        .join("\n")
        .slice(column - 1);
    });
}

const FILED = "P-1  filed 2026-01-05";

test.each([
  [{ returns: "P-1  filed 2026-02-30  declared: 2026-02-30" }, "2026-02-30"],
  [{ returns: `${FILED}  covering the period to 2026-01-0  declared: none  ` }, "2026-01-0", 47],
  [{ returns: `${FILED}\n     covering the period to 2026-13-01\n     declared: none` }, "2026-13-01"],
  [
    { returns: `${FILED} covering the period to 30\n\n  February 2026 declared: none` },
    "30\n\n  February 2026",
  ],
  [
    { returns: "\u2022\u00a0P-1\u200b  filed  2026\u200b-02-３0\u00a0 declared: Zoe\u0308\u200b" },
    "2026\u200b-02-３0",
  ],
  [{ returns: `${FILED} answers: a = b; a = c` }, "a", 39],
  [{ returns: "  1. P-9  filed 2026-01-05" }, "P-9"],
  [{ returns: "P-1  filed 05/01/2026" }, "05/01/2026"],
  [{ returns: " - a stray line " }, "a stray line"],
  [{ holdings: "P-1  soon -- disposed soon" }, "soon", 23],
  [{ holdings: "P-1  x -- acquired never, current" }, "never"],
  [{ changes: "P-1  waived 2026-01-05 until 2026-01-0 -- 2026-01-0" }, "2026-01-0", 30],
  [{ changes: "P-1  role vacated soon -- soon" }, "soon", 19],
  [{ changes: "P-1  closed lateness on 2026-01-05 by Jo" }, "lateness"],
  [{ changes: "P-1  closed filed_late on 2026-01-35 by Jo" }, "2026-01-35"],
  [{ roster: "P-1  a  cycle opened May" }, "May"],
  [{ above: "## Register As At\n 31 June 2026 -- checked\n" }, "31 June 2026"],
])("%j underlines %j", (sections, words, column = undefined) => {
  for (const ending of ["\n", "\r\n"]) {
    const source = text(sections).replaceAll("\n", ending);
    expect(underlined(source)).toEqual([words]);
    if (column) expect(only(parseRegisters(source)).diagnostics[0].column).toBe(column);
  }
});

test.each(["\u2028", "\u2029", "\v", "\u0085"])(
  "the soft break %j ends a fact, and starts no line",
  (soft) => {
    const source = text({
      returns: `${FILED}${soft}P-2  filed 2026-02-30`,
      holdings: "P-1  x -- disposed soon",
    });
    expect(underlined(source)).toEqual(["2026-02-30", "soon"]);

    const { attesters, factLines } = only(parseRegisters(source));
    expect(attesters[0].returns).toHaveLength(1);
    expect(attesters[0].unreadable).toEqual([{ field: "holdings", detail: "line 8 was not understood" }]);
    const { lines, parts } = outlineText(source);
    expect(lines[factLines[0].at(-1).line - 1]).toBe("P-1  x -- disposed soon");
    expect(parts[3]).toMatchObject({ section: "holdings", heading: 7, first: 8, last: 8 });
  },
);

test("in JSON, the range is that of the value, or of the object that lacks one", () => {
  const returns = [{ filedOn: "2026-02-30", coversTo: null, declared: null }, {}];
  const attester = {
    ref: "P-1",
    role: 7,
    cycleOpenedOn: null,
    returns,
    holdings: [4],
    rosterEvents: [],
    x: [],
  };
  const source = JSON.stringify({ formatVersion: 1, asAt: "June", attesters: [attester] }, null, 1);
  expect(underlined(source, parseJsonRegisters)).toEqual(['"June"', "7", '"2026-02-30"', "{}", "4", "[]"]);
});
