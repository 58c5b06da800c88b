import { createHash } from "node:crypto";
import type { CheckedRegister } from "@attest/register/files";
import { htmlReport, TOOL_VERSION } from "@attest/register/report";
import { describe, expect, it } from "vitest";
import {
  check,
  firm,
  HOSTILE,
  HOSTILE_REGISTER,
  lead,
  NORTH,
  namesakes,
  readByModel,
  registerText,
} from "./outcomes.js";

const outcomes = await firm();
const page = htmlReport(outcomes);

/** The words of the element with this id. */
function words(html: string, id: string): string {
  const [, , inside = ""] = new RegExp(`<(\\w+) id="${id}">(.*?)</\\1>`, "s").exec(html) ?? [];
  return inside
    .replace(/<\/?time>/g, "")
    .replace(/(<[^>]*>|\s)+/g, " ")
    .trim();
}

describe("the HTML report", () => {
  it("allows its own style sheet, by its hash, and nothing else", () => {
    const hash = createHash("sha256")
      .update(/<style>(.*)<\/style>/s.exec(page)![1]!)
      .digest("base64");
    expect(/content="(default-src[^"]*)"/.exec(page)![1]).toBe(
      `default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`,
    );
  });

  it("opens with all that is open, the notice and the chart", () => {
    expect(words(page, "summary")).toMatch(
      /2 to chase, 1 not decided, 2 for review. 1 register has errors. 1 input was not checked. Not checked, and in no count: mail.txt.* Rulebook IAR-1 is illustrative.* Missing 2 Contradicted 1 Stale 0 Not determinable 1 For review 1 Not yet due 1 Satisfied 1 /,
    );
  });

  it("reconciles the counts to each roster", () => {
    expect(words(page, "counts")).toContain(
      "NORTH 1 1 0 1 0 2 0 5 5 SOUTH 1 0 0 0 1 0 0 2 2 All registers 2 1 0 1 1 2 0 7 7",
    );
  });

  it("tells an engagement's registers apart, and gives each its days", async () => {
    const html = htmlReport(await namesakes());
    expect(words(html, "counts")).toMatch(
      /SOUTH \(shares.txt\) As at: 2026-06-30 1 .* SOUTH \(gifts.txt\) As at: 2026-07-31 Register dated: 2026-06-30 1 /,
    );
    expect(words(html, "worklist")).toMatch(/SOUTH \(shares.txt\).*SOUTH \(gifts.txt\)/);
  });

  it("lists the worklist most urgent first, each with a link to their reasoning", () => {
    const links = [.../id="worklist">.*?<\/section>/s.exec(page)![0].matchAll(/href="#(.*?)">(.*?)</g)];
    expect(links.map(([, , ref]) => ref)).toEqual(["ANN LEE", "Ann Lee", "Bo Chan"]);
    for (const [, id, ref] of links) expect(words(page, id!)).toMatch(new RegExp(`^${ref} `));
  });

  it("cautions those, and only those, whose register has errors", () => {
    expect(
      words(page, "worklist")
        .split(/Ann Lee|Bo Chan/)
        .map((row) => row.includes("has errors")),
    ).toEqual([false, true, true]);
  });

  it("gives the gate, the arithmetic and the source lines", () => {
    expect(words(page, "person-1-2")).toMatch(
      /Stopped at gate 4.*180 days.*line 12 Bo Chan.*line 26 Bo Chan secret shares -- disposed/,
    );
  });

  it("shows an unread line, and sends its register and a satisfied person's finding to review", () => {
    expect(words(page, "diagnostics")).toMatch(/line 21 error invalid_date .*filed 2026-02-30/);
    expect(words(page, "review")).toMatch(
      /NORTH Has errors The register has 1 error.*Ed Fox.*For review.*secret bonds/,
    );
  });

  it("ties itself to its inputs, and has lines to sign", () => {
    expect(words(page, "inputs")).toContain(`north.txt ${createHash("sha256").update(NORTH).digest("hex")}`);
    expect(words(page, "inputs")).toContain((outcomes[0] as CheckedRegister).rulebookSha256);
    expect(words(page, "inputs")).toContain(`attest ${TOOL_VERSION}`);
    expect(words(page, "sign-off")).toContain("Name Signature Date Prepared by Reviewed by");
  });

  it("shows no empty worklist when nothing was checked", async () => {
    for (const html of [htmlReport([]), htmlReport(await check("mail.txt", "Dear all,"))]) {
      expect(words(html, "summary")).toContain("Nothing was checked.");
      expect(html).not.toContain('id="worklist"');
    }
  });

  it("says how many diagnostics are left out", async () => {
    const html = htmlReport(
      await check("a.txt", registerText("A", [lead("P-1")], Array(1003).fill("P-1   ???"))),
    );
    expect(words(html, "diagnostics")).toContain("3 more diagnostics are not listed.");
  });

  it("marks what a model read, with its quotations and what it dismissed", async () => {
    const html = htmlReport(await readByModel());
    expect(words(html, "summary")).toContain("small-1");
    expect(words(html, "worklist")).toContain("read by a model");
    expect(words(html, "dismissed")).toContain("40 Lunch was late.");
    expect(words(html, "reasoning")).toContain("Model quoted line 11 ANN LEE");
  });

  it("lets no text become markup or a control character", async () => {
    const html = htmlReport([
      ...(await check(HOSTILE, HOSTILE_REGISTER)),
      ...(await check(`${HOSTILE}\u001b\u202e`, "Dear all,")),
    ]);
    expect(html).toContain("&#60;img src=x");
    for (const raw of ["<img", "<script", "&amp;", "\u001b", "\u202e"]) expect(html).not.toContain(raw);
  });
});
