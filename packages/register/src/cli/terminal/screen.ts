import { isOnWorklist, type Status } from "@attest/rulebook";
import picocolors from "picocolors";
import type { Io } from "../../node/io.js";
import { printable } from "../../report/safe-text.js";
import { STATUS_LABELS } from "../../report/statuses.js";
import { wrap } from "./wrap.js";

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

export function statusInWords(status: Status): string {
  return STATUS_LABELS[status].toLowerCase();
}

export function styleOf(status: Status): Style | undefined {
  if (isOnWorklist(status)) return "red";
  if (status === "not_determinable") return "yellow";
  return status === "satisfied" ? "green" : undefined;
}
