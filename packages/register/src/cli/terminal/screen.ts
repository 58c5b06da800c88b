import { isOnWorklist } from "@attest/rulebook";
import picocolors from "picocolors";
import type { Io } from "../../node/command.js";
import type { PersonEntry } from "../../report/row.js";
import { printable } from "../../report/safe-text.js";
import { STANDING_LABELS } from "../../report/statuses.js";

const USUAL_WIDTH = 80;
const NARROWEST = 40;
const WIDEST = 100;

export type Style = "bold" | "dim" | "red" | "yellow" | "green";

export interface ParagraphOptions {
  indent?: number;
  /** Stands before the first line, and the rest hang clear of it. */
  label?: string;
  style?: Style | undefined;
}

/** Lays text out for a terminal, a pipe or a file. Whatever it is given is made printable. */
export interface Screen {
  readonly width: number;
  /** Part of a line. */
  span(text: string, style?: Style): string;
  /** Whole lines, wrapped. */
  paragraph(text: string, options?: ParagraphOptions): string;
  heading(text: string): string;
}

export interface Page {
  screen: Screen;
  /** Whether the check has several rulebooks, so that each row must say which it is under. */
  namesRulebooks: boolean;
}

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/g;

/** The columns that text takes up. East Asian letters take two, and so does what UTF-16 writes as a pair. */
function widthOf(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

/** Breaks text at spaces. A word that is too long stays whole, so that a path or a reference can be copied. */
function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(" ").filter(Boolean)) {
    if (line && widthOf(line) + 1 + widthOf(word) > width) {
      lines.push(line);
      line = word;
    } else line += line ? ` ${word}` : word;
  }
  return [...lines, line];
}

/** Colour is for a terminal alone. A pipe or a file is always 80 columns wide, so that its bytes never vary. */
export function screenOf({ stdout, env }: Pick<Io, "stdout" | "env">, output = "-"): Screen {
  const isTerminal = output === "-" && stdout.isTTY === true;
  const width = isTerminal
    ? Math.max(NARROWEST, Math.min(stdout.columns || USUAL_WIDTH, WIDEST))
    : USUAL_WIDTH;
  const colours = picocolors.createColors(isTerminal && !env.NO_COLOR && env.TERM !== "dumb");

  const span: Screen["span"] = (text, style) => (style ? colours[style](printable(text)) : printable(text));
  const paragraph: Screen["paragraph"] = (text, { indent = 0, label = "", style } = {}) => {
    const margin = indent + label.length;
    return wrap(printable(text), width - margin)
      .map((line, index) => `${(index === 0 ? label : "").padStart(margin)}${span(line, style)}\n`)
      .join("");
  };
  const heading = (text: string) =>
    `${paragraph(text, { style: "bold" })}${span("-".repeat(width), "dim")}\n`;
  return { width, span, paragraph, heading };
}

export function statusInWords(standing: PersonEntry["standing"]): string {
  return STANDING_LABELS[standing].toLowerCase();
}

export function styleOf(standing: PersonEntry["standing"]): Style | undefined {
  if (standing === "not_determinable" || standing === "for_review") return "yellow";
  if (isOnWorklist(standing)) return "red";
  return standing === "satisfied" ? "green" : undefined;
}
