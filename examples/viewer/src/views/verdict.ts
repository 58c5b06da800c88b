import { byId, type Content, element, fill } from "../dom.js";
import type { Refusal } from "../worker/check.js";
import type { Overview } from "../worker/people.js";
import { bullets, figures, notice, plural } from "./parts.js";

const INVITATION = byId("subhead").textContent;

function show(headline: string, subhead: Content, notices: Content): void {
  fill(byId("headline"), headline);
  fill(byId("subhead"), subhead);
  fill(byId("notices"), notices);
}

export function refusalNotice({ setting, problems }: Refusal): Content {
  const items = problems.map(({ path, message }) => [path && [element("code", {}, path), ": "], message]);
  return notice("error", element("b", {}, `${setting} cannot be used.`), bullets(items));
}

function troubleNotice(count: number, what: string): Content {
  return count > 0 && notice("error", `${what} `, element("a", { href: "#registers" }, "See why"));
}

function noticesOf({ failures, registersWithErrors, notices }: Overview): Content {
  const notChecked = plural(failures, "input was", "inputs were");
  const withErrors = plural(registersWithErrors, "register has", "registers have");
  return [
    troubleNotice(failures, `${notChecked} not checked, and must not be taken as clean.`),
    troubleNotice(registersWithErrors, `${withErrors} errors, so the results may be incomplete.`),
    [...notices].map((words) => notice("warning", words)),
  ];
}

function subheadOf({ registers, registersToReview, days }: Overview): string {
  const asAt = days.length > 1 ? `${days[0]} to ${days.at(-1)}` : days[0];
  const toReview =
    registersToReview > 0 ? ` ${plural(registersToReview, "needs", "need")} owner review.` : "";
  return `${plural(registers, "register")} as at ${asAt}.${toReview}`;
}

export function showVerdict(overview: Overview, refusals: readonly Refusal[]): void {
  const { registers, failures, worklist, people } = overview;
  if (refusals.length > 0) show("Nothing was checked", "Correct this first.", refusals.map(refusalNotice));
  else if (registers > 0)
    show(
      `${figures(worklist)} of ${figures(people)} on the worklist`,
      subheadOf(overview),
      noticesOf(overview),
    );
  else if (failures > 0) show("Nothing was checked", null, noticesOf(overview));
  else show("Not checked yet", INVITATION, null);
}

export function showCrash(reason: unknown): void {
  for (const id of ["people", "registers", "downloads"]) byId(id).hidden = true;
  show("Something went wrong", "Reload the page, and try again.", notice("error", String(reason)));
}
