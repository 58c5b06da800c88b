import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { run } from "../cli/run.js";

/** Everybody with an open matter, under each rulebook, and the codes of all that was wrong with the files. */
async function check(firm: string, ...flags: string[]) {
  const folder = fileURLToPath(new URL(`../../../../examples/${firm}`, import.meta.url));
  const { registers, failures } = JSON.parse(
    (await run(["check", folder, "--format", "json", ...flags])).stdout,
  );
  const open: string[] = [];
  for (const { rulebook, people } of registers) {
    for (const { name, status, findings } of people) {
      const toReview = findings
        .filter(({ review }: { review: boolean }) => review)
        .map(({ code }: { code: string }) => code);
      const isInOrder =
        ["satisfied", "not_required", "not_yet_due"].includes(status) && toReview.length === 0;
      if (!isInOrder) open.push([rulebook.id, name, status, ...toReview].join(" "));
    }
  }
  const diagnostics = [...registers, ...failures].flatMap((each) => each.diagnostics);
  return {
    open: open.sort(),
    codes: diagnostics.map(({ code }) => code).filter((code) => code !== "no_effect"),
  };
}

test("the audit firm's two obligations are one check", async () => {
  expect(await check("audit-firm")).toEqual({
    codes: [],
    open: [
      "TV-IND Declan Foy satisfied restricted_interest",
      "TV-IND Noel Abara missing",
      "TV-IND Rafael Quintero stale",
      "TV-IND Samir Haddad satisfied unexpected_answer",
      "TV-IND Tobias Wren missing",
      "TV-SIGN Lucía Ferrer missing",
    ],
  });
});

test("the audit firm's first year is still there, with a leaver whom HR has dropped", async () => {
  expect(await check("audit-firm", "--as-at", "2025-02-14")).toEqual({
    codes: [],
    open: ["TV-IND Callum Reyes missing", "TV-IND Hye-jin Seo stale"],
  });
});

test("the adviser's three obligations are one check", async () => {
  expect(await check("adviser")).toEqual({
    codes: [],
    open: [
      "LC-HOLDINGS Ines Carvalho missing",
      "LC-HOLDINGS Kenji Morrow satisfied restricted_interest",
      "LC-TRANSACTIONS Kenji Morrow stale",
      "LC-TRANSACTIONS Marcus Oyelaran missing",
    ],
  });
});
