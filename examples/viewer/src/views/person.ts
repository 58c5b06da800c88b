import type { CycleDecision, GateStep, Status } from "@attest/rulebook";
import { type Content, element } from "../dom.js";
import type { PersonDetail, ShownLine } from "../worker/person.js";
import {
  asWritten,
  badge,
  bullets,
  chasingCaution,
  hint,
  notice,
  openPanel,
  plural,
  where,
} from "./parts.js";
import { timeline } from "./timeline.js";

const OUTCOMES: Record<GateStep["outcome"], string> = {
  passed: "Passed",
  stopped: "Stopped here",
  not_reached: "Not reached",
};

function part(title: string, content: Content, ...more: Content[]): Content {
  return content && element("section", {}, element("h3", {}, title), content, more);
}

function gates(steps: readonly GateStep[], status: Status): HTMLElement {
  const items = steps.map(({ gate, question, outcome }) =>
    element(
      "li",
      { className: outcome },
      [String(gate), question, OUTCOMES[outcome]].map((text) => element("span", {}, text)),
    ),
  );
  return element("ol", { className: `gates ${status}` }, items);
}

function cycles(owed: readonly CycleDecision[]): Content {
  const row = (tag: "th" | "td", cells: Content[]) =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, cell)),
    );
  const rows = owed.map(({ endsOn, dueOn, graceEndsOn, status }) =>
    row("td", [endsOn, dueOn, graceEndsOn, badge(status)]),
  );
  return rows.length > 1 && element("table", {}, row("th", ["Ends", "Due", "Grace ends", "Status"]), rows);
}

function sourceLines(lines: readonly ShownLine[]): Content {
  const items = lines.map((shown, index) => {
    const isAfterGap = index > 0 && lines[index - 1]?.line !== shown.line - 1;
    return element(
      "li",
      { className: isAfterGap ? "after-gap" : "" },
      element("span", {}, shown.sheet ? where(shown) : String(shown.line)),
      element(shown.isTheirs ? "mark" : "span", {}, asWritten(shown.text)),
    );
  });
  return items.length > 0 && element("ol", { className: "source" }, items);
}

function leftOut(count: number, what: string): Content {
  return hint(count > 0 && `Not shown: ${plural(count, what)}. The report to print has every line.`);
}

export function showPerson(person: PersonDetail): void {
  const { decision, explanation, model } = person;
  const { summary, nextStep, remedy, findings, arithmetic } = explanation;
  const labelled = (label: string, text: string | null) =>
    text && element("p", {}, element("b", {}, `${label} `), text);
  openPanel(
    [element("bdi", {}, decision.ref), " ", badge(decision.status)],
    [decision.role, person.engagementRef, `as at ${decision.asAt}`].filter(Boolean).join(" · "),
    [
      notice(
        decision.status,
        element("p", {}, summary),
        labelled("Next:", nextStep),
        labelled("To resolve:", remedy),
      ),
      chasingCaution(decision.status, person.hasRegisterErrors),
      part("Gates", gates(explanation.gates, decision.status)),
      part(
        "Findings",
        bullets(
          findings.map(({ review, sentence }) => [review && [badge("info", "Needs review"), " "], sentence]),
        ),
      ),
      part(
        "Timeline",
        timeline(person.events),
        leftOut(person.eventsLeftOut, "earlier event"),
        hint(arithmetic.join(" ")),
      ),
      part("Returns owed", cycles(decision.cycles)),
      part(
        `Source lines in ${person.source}`,
        sourceLines(person.lines),
        leftOut(person.linesLeftOut, "more line"),
        hint(model && `A model (${model}) read the facts. Check them against these lines.`),
      ),
      hint(explanation.notice),
    ],
  );
}
