// Adds one line to a text register, and leaves the rest of it as its keeper wrote it.
import {
  type Attester,
  type AttesterEvent,
  type Concern,
  decide,
  type EarlierRole,
  type FiledReturn,
  type Holding,
  type Problem,
  type Resolution,
  type RosterEvent,
} from "@attest/rulebook";
import { describeValue, isRecord } from "@attest/rulebook/internal";
import { assemble } from "../assemble/assemble.js";
import { FACT_KINDS, type FactKind, factLine, factTexts, GAP } from "../formats/text/format-facts.js";
import { HEADINGS, Headings } from "../formats/text/headings.js";
import { LINE_BREAK, Lines } from "../formats/text/lines.js";
import { partsOf, type TextPart } from "../formats/text/outline.js";
import { isFiller, saysNothing } from "../formats/text/phrases.js";
import { readText } from "../formats/text/read.js";
import type { ReadOptions } from "../model/options.js";
import { referenceKey } from "../model/references.js";
import type { ParseResult } from "../model/register.js";
import type { StatedFile, Statement } from "../model/statement.js";

/** One fact about somebody who is on a register's roster. */
export type NewFact = {
  /** Whom it is about. */
  ref: string;
  /** Which register it goes in. It is needed only if the person is on several registers of the text. */
  engagementRef?: string;
} & (
  | { return: FiledReturn }
  | { holding: Holding }
  | { rosterEvent: RosterEvent }
  | { earlierRole: EarlierRole }
  | { event: AttesterEvent }
  | { concern: Concern }
  | { resolution: Resolution }
);

/** The text with the fact in it, or why the fact was not added. */
export type AddFactResult = { ok: true; text: string } | { ok: false; problems: Problem[] };

const refused = (path: string, message: string): AddFactResult => ({
  ok: false,
  problems: [{ code: "invalid", path, message }],
});

/** The fact's problems as `decide` finds them, under the caller's own key. */
function problemsOf(key: string, { list }: FactKind, value: unknown): Problem[] {
  const nobody = { ref: "P", role: null, cycleOpenedOn: null, returns: [], holdings: [], rosterEvents: [] };
  const { problems } = decide({ ...nobody, [list]: [value] } as Attester, { asAt: "2000-01-01" });
  return problems.map((problem) => ({ ...problem, path: problem.path.replace(`${list}[0]`, key) }));
}

/** Each register that lists the person, by its position in the text, with the roster's spelling of them. */
function listings({ registers }: StatedFile, { ref, engagementRef }: NewFact): { at: number; ref: string }[] {
  const [person, engagement] = [referenceKey(ref), referenceKey(engagementRef ?? "")];
  const isWanted = (each: Statement) => each.type === "engagement" && referenceKey(each.text) === engagement;
  return registers.flatMap((register, at) => {
    const statements = register.ok ? register.statements : [];
    const isAnother =
      engagement && statements.some(({ type }) => type === "engagement") && !statements.some(isWanted);
    const entry = statements.find((each) => each.type === "roster" && referenceKey(each.ref) === person);
    return entry?.type === "roster" && !isAnother ? [{ at, ref: entry.ref }] : [];
  });
}

/** A line's indentation and bullet. A number that serves as a bullet is counted on. */
function marginOf(lines: Lines, line: number, step: number): string {
  const text = lines.text(line);
  const margin = text.slice(0, (lines.placeOf(line).column ?? 1) - (lines.place(line).column ?? 1));
  return margin.replace(/\d+/, (number) => String(Number(number) + step));
}

/** The gap after a reference that lines its fact up with that of another line. */
function gapLike(model: string, ref: string): string {
  const gap = /\t[\t ]*| {2,}/.exec(model);
  if (!gap) return model ? " " : GAP;
  return gap[0].includes("\t") ? gap[0] : " ".repeat(Math.max(gap.index + gap[0].length - ref.length, 2));
}

/** The text with a line for the fact at the end of a section: first in the section's style, then in the plainest. */
function withLine(
  text: string,
  lines: Lines,
  parts: readonly TextPart[],
  part: TextPart,
  ref: string,
  write: (gap: string) => string,
): string[] {
  const inPart = Array.from({ length: part.last - part.first + 1 }, (_, at) => part.first + at);
  const filled = inPart.filter((line) => !isFiller(lines.content(line)));
  const placeholder =
    filled.length === 0 ? inPart.find((line) => saysNothing(lines.content(line))) : undefined;
  const after = placeholder ?? filled.at(-1) ?? part.first - 1;
  // A deeper line may only continue the fact above it.
  const model = filled.findLast((line) => lines.depth(line) <= lines.depth(filled[0] as number));

  const breaks = [...text.matchAll(LINE_BREAK)];
  const end = breaks[after - 1]?.index ?? text.replace(/\cZ$/, "").length;
  const ending = (breaks[after - 1] ?? breaks.at(-1))?.[0] ?? "\n";
  const before = placeholder ? text.slice(0, end - lines.text(after).length) : text.slice(0, end) + ending;

  const margin = (model ?? placeholder) ? marginOf(lines, model ?? after, model ? 1 : 0) : "";
  const roster = parts.find(({ section }) => section === "roster");
  const gap = gapLike(lines.content(model ?? roster?.first ?? 0), ref);
  const styled = `${margin}${ref}${gap}${write(/^ {2}/.test(gap) ? GAP : gap.charAt(0))}`;
  const plain = (/^\s*/.exec(margin)?.[0] ?? "") + factLine(ref, write(GAP));
  return [styled, plain].map((line) => before + line + text.slice(end));
}

/** All that a reading holds, but for line numbers, as a list of lines to compare. */
function summaryOf({ registers, failures }: ParseResult): string[] {
  const facts = registers.flatMap(({ attesters }, at) =>
    attesters.flatMap((attester) => {
      const { ref, role, cycleOpenedOn, unreadable } = attester;
      const own = JSON.stringify([role, cycleOpenedOn, unreadable?.map(({ field }) => field)]);
      return [own, ...factTexts(attester)].map((line) => `${line}\n${ref}\n${at}`);
    }),
  );
  const codes = [...registers, ...failures].map(({ diagnostics }) =>
    diagnostics.map(({ code }) => code).join(),
  );
  return [...facts, ...codes];
}

/** Whether a list is another with just this fact put in somewhere. */
function gainsOnly(before: readonly string[], after: readonly string[], fact: string): boolean {
  const at = after.findIndex((line, index) => line !== before[index]);
  const rest = after.toSpliced(at, 1);
  return after[at]?.startsWith(`${fact}\n`) === true && rest.join("\0") === before.join("\0");
}

/**
 * Adds one fact to a text register, as one line at the end of its section. Every other character stays as it
 * was, remarks and mistakes included, except that the line replaces a placeholder such as `none`.
 *
 * @remarks
 * The line follows the indentation, bullets, gaps and line endings of its section, and gives dates as
 * `yyyy-mm-dd`. The result is read again before it is returned, so it holds the old facts and the new one, and
 * no other diagnostic. The register's own date is not changed.
 *
 * @param text - The contents of a text register.
 * @param fact - The person's reference, and one fact.
 * @param options - How to read the text, as for {@link parseRegisters}.
 * @returns The whole text, or the problems: a bad fact, somebody who is not on the roster, or a register that
 * cannot be read or lacks the section.
 *
 * @example
 * ```ts
 * const text = "Attesters On Record\nP-1   senior_manager\nRoster Changes\nnone\n";
 * const result = addFact(text, { ref: "P-1", rosterEvent: { kind: "role_vacated", on: "2026-02-10" } });
 * result.ok && result.text.endsWith("Roster Changes\nP-1   role vacated 2026-02-10\n"); // => true
 * ```
 */
export function addFact(text: string, fact: NewFact, options: ReadOptions = {}): AddFactResult {
  const values: Record<string, unknown> = isRecord(fact) ? fact : {};
  const [chosen, another] = Object.entries(FACT_KINDS).filter(([key]) => values[key] !== undefined);
  if (!chosen || another) return refused("", `give just one of ${Object.keys(FACT_KINDS).join(", ")}`);
  if (typeof fact.ref !== "string") return refused("ref", `pass text, not ${describeValue(fact.ref)}`);
  const [key, kind] = chosen;
  const problems = problemsOf(key, kind, values[key]);
  if (problems.length > 0) return { ok: false, problems };

  const stated = readText(text, options);
  const before = assemble(stated, options);
  const failure = before.registers.length === 0 && before.failures[0]?.diagnostics[0];
  if (failure) return refused("", `the register cannot be read. ${failure.message}`);
  const [listing, again] = listings(stated, fact);
  if (!listing)
    return refused("ref", `${describeValue(fact.ref)} is not on the roster: correct it, or add them`);
  if (again) return refused("engagementRef", "the person is on several registers: say which is meant");

  const lines = new Lines(text);
  const parts = partsOf(lines, new Headings(options.layout)).filter(
    ({ register }) => register === listing.at,
  );
  const part = parts.find(({ section }) => section === kind.section);
  if (!part) return refused(key, `the register has no "${HEADINGS[kind.section]}" section: add its heading`);

  const write = (gap: string) => kind.write(values[key] as never, gap);
  const summary = summaryOf(before);
  const added = withLine(text, lines, parts, part, listing.ref, write).find((candidate) =>
    gainsOnly(
      summary,
      summaryOf(assemble(readText(candidate, options), options)),
      `${write(GAP)}\n${listing.ref}`,
    ),
  );
  if (added !== undefined) return { ok: true, text: added };
  return refused(key, "would not be read back as it is: reword it, or mend the register's errors first");
}
