import type { Attester, Field } from "@attest/rulebook";
import { isError } from "../../model/diagnostics.js";
import type { Section } from "../../model/layout.js";
import { referenceKey } from "../../model/references.js";
import type { Register, RegisterFacts } from "../../model/register.js";
import {
  cycleText,
  type FactKind,
  factLine,
  factTexts,
  GAP,
  oneLine,
  roleText,
  UNREADABLE,
} from "./format-facts.js";
import { HEADINGS, Headings } from "./headings.js";
import { splitLines, withoutBullet } from "./lines.js";
import { escaped } from "./notes.js";
import { ESCAPE, fieldSuggestedBy, isFiller, isNotStated, NOT_RECORDED } from "./phrases.js";

const ROLE_WIDTH = 22;
const WIDEST_PADDED_REFERENCE = 32;
const PLAIN_NAME = /^[\p{L}\p{N}](?:[\p{L}\p{N} _./()&,']|-(?!-))*$/u;

function isUnreadable({ unreadable }: Attester, field: Field): boolean {
  return unreadable?.some((entry) => entry.field === field) ?? false;
}

function section(name: Section, lines: readonly string[], whenEmpty = "none"): string {
  const heading = HEADINGS[name];
  return `${heading}\n${"-".repeat(heading.length)}\n${lines.join("\n") || whenEmpty}\n`;
}

/** An engagement or a rulebook, after a backslash if it could be read as anything else. */
function nameLines(name: string | null): string[] {
  const text = oneLine(name ?? "");
  if (text === "") return [];
  const isFormat =
    isFiller(text) || isNotStated(`--${text}`) || fieldSuggestedBy(text) || new Headings().sectionOf(text);
  return [PLAIN_NAME.test(text) && withoutBullet(text) === text && !isFormat ? text : `${ESCAPE}${text}`];
}

/** How each person's lines open: their reference and a gap, so that the facts stand in a column. */
function openingsOf(attesters: readonly Attester[]): string[] {
  const width = attesters.reduce(
    (widest, { ref }) => Math.max(widest, Math.min(oneLine(ref).length, WIDEST_PADDED_REFERENCE)),
    0,
  );
  return attesters.map(({ ref }) => factLine(ref, "", width));
}

function rosterLines(attesters: readonly Attester[], openings: readonly string[]): string[] {
  const seen = new Set<string>();
  return attesters.map((attester, at) => {
    // Two people with one reference are read as one, and one's return must not answer for the other.
    const key = referenceKey(attester.ref);
    const role = roleText(attester, isUnreadable(attester, "role") || seen.has(key));
    seen.add(key);
    const cycle = cycleText(attester, isUnreadable(attester, "cycleOpenedOn"));
    return `${openings[at]}${role.padEnd(ROLE_WIDTH)}${GAP}${cycle}`;
  });
}

/**
 * Writes a register in the clean text form. Parsing it gives the same facts.
 *
 * @remarks
 * Within a fact, white space becomes single spaces, and a declaration that is a list becomes one text. What
 * the format cannot hold never reads back as cleaner than it was: an unreadable field, or a date that is not
 * a real day, is written as `(could not be read)`, and a register that had errors reads back with one.
 *
 * @param register - A register from any reader, or just its facts.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03" };
 * const attesters = [{ ...lead, returns: [], holdings: [], rosterEvents: [] }];
 * const text = formatRegister({ engagementRef: "ENG-1", asAt: "2026-06-30", rulebookId: null, note: null, attesters });
 * parseRegisters(text).registers[0]?.attesters[0]?.role; // => "engagement_lead"
 * ```
 */
export function formatRegister(register: RegisterFacts & Partial<Register>): string {
  const { engagementRef, asAt, rulebookId, note, attesters, diagnostics = [] } = register;
  const openings = openingsOf(attesters);
  const linesOf = (name: FactKind["section"], field: Field) =>
    attesters.flatMap((attester, at) =>
      [...factTexts(attester, name), ...(isUnreadable(attester, field) ? [UNREADABLE] : [])].map(
        (fact) => openings[at] + fact,
      ),
    );
  const returns = linesOf("returns", "returns");
  const holdings = linesOf("holdings", "holdings");
  const changes = linesOf("rosterChanges", "rosterEvents");
  const errors = diagnostics.some(isError) ? ["(some of the source could not be read)"] : [];

  return [
    section("engagement", nameLines(engagementRef)),
    section("asAt", [...(asAt === null ? [] : [oneLine(asAt)]), ...errors], NOT_RECORDED),
    section("rulebook", nameLines(rulebookId), NOT_RECORDED),
    section("roster", rosterLines(attesters, openings)),
    section("returns", returns, "no returns on file for this register"),
    section("holdings", holdings, "no holdings or relationships recorded on this register"),
    section("rosterChanges", changes, "no roster changes recorded in this cycle"),
    section("notes", splitLines(note ?? "").map(escaped)),
  ].join("\n");
}
