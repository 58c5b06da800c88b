import type { NotChecked } from "../../check/outcome.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { SourceLine } from "../../model/register.js";
import { briefPlaceOf, placeOf } from "../../report/wording.js";
import type { Screen } from "./screen.js";

/** Lines of the user's file. They are never wrapped, so that they can be searched for as they stand. */
export function quotedLines(lines: readonly SourceLine[], screen: Screen, indent: number): string {
  const widest = lines.reduce((width, line) => Math.max(width, briefPlaceOf(line).length), 0);
  return lines
    .map(
      (line) =>
        `${screen.span(`${briefPlaceOf(line).padStart(indent + widest)} |`, "dim")} ${screen.span(line.text.trim())}\n`,
    )
    .join("");
}

/** `file:line` is the form that editors and terminals turn into a link. */
function placeIn(register: string, { line, sheet, file: source = register }: Partial<SourceLine>): string {
  if (sheet !== undefined) return `${source}, ${placeOf(line === undefined ? { sheet } : { line, sheet })}`;
  return line === undefined ? source : `${source}:${line}`;
}

export function diagnosticText(source: string, diagnostic: Diagnostic, screen: Screen): string {
  const { severity, code, message, line, text } = diagnostic;
  const kind = screen.span(severity, severity === "error" ? "red" : "yellow");
  return [
    `  ${kind}  ${screen.span(code)}  ${screen.span(placeIn(source, diagnostic), "dim")}\n`,
    screen.paragraph(message, { indent: 4 }),
    line !== undefined && text ? quotedLines([{ line, text }], screen, 4) : "",
  ].join("");
}

export function failureText({ source, engagementRef, diagnostics }: NotChecked, screen: Screen): string {
  const title = engagementRef === null ? "" : `${screen.span(engagementRef, "bold")}  `;
  const whyNot = diagnostics.map((diagnostic) => diagnosticText(source, diagnostic, screen));
  return `${title}${screen.span(source, "bold")}\n${whyNot.join("")}`;
}
