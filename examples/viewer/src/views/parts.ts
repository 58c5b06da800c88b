import type { SourceLine } from "@attest/register";
import { STATUS_LABELS } from "@attest/register/report";
import { isOnWorklist, type Status } from "@attest/rulebook";
import { byId, type Content, element, fill } from "../dom.js";

export type Tone = "error" | "warning" | "info" | Status;

const LETTERS = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]+";
/** Words in a script that runs from right to left, with the single spaces between them. */
const RIGHT_TO_LEFT = new RegExp(`(${LETTERS}(?:[ \\u200c]${LETTERS})*)`);

export function figures(count: number): string {
  return count.toLocaleString("en");
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${figures(count)} ${count === 1 ? one : many}`;
}

export function where({ line, sheet }: Partial<SourceLine>): string {
  return [sheet, line && `${sheet ? "row" : "Line"} ${line}`].filter(Boolean).join(" ");
}

export function badge(tone: Tone, words = STATUS_LABELS[tone as Status]): HTMLElement {
  return element("span", { className: `badge ${tone}` }, words);
}

export function notice(tone: Tone, ...content: Content[]): HTMLElement {
  return element("div", { className: `notice ${tone}` }, content);
}

export function hint(content: Content): Content {
  return content && element("p", { className: "hint" }, content);
}

/** A line that was not read may be this person's return, and nobody should be chased for one that they filed. */
export function chasingCaution(status: Status, hasRegisterErrors: boolean): Content {
  return (
    hasRegisterErrors &&
    isOnWorklist(status) &&
    hint([element("b", {}, "This register has errors. "), "See to them before chasing."])
  );
}

/** Keeps each date in a sentence on one line. */
export function prose(sentence: string): Content {
  const pieces = sentence.split(/(\d{4}-\d\d-\d\d)/);
  return pieces.map((piece, at) => (at % 2 === 0 ? piece : element("time", {}, piece)));
}

/** A line of a register. Left alone, a browser shows a date that follows Arabic backwards, and swaps the fields. */
export function asWritten(line: string): Content {
  return line.split(RIGHT_TO_LEFT).map((piece, at) => (at % 2 === 0 ? piece : element("bdi", {}, piece)));
}

export function bullets(items: readonly Content[]): Content {
  return (
    items.length > 0 &&
    element(
      "ul",
      {},
      items.map((item) => element("li", {}, item)),
    )
  );
}

/** The browser keeps the focus inside a modal dialog, closes it on Escape, and gives the focus back. */
export function openPanel(title: Content, subtitle: Content, body: Content): void {
  const panel = byId<HTMLDialogElement>("panel");
  fill(byId("panel-title"), title);
  fill(byId("panel-subtitle"), subtitle);
  fill(byId("panel-body"), body);
  byId("panel-close").onclick = () => panel.close();
  panel.showModal();
  panel.scrollTop = 0;
}
