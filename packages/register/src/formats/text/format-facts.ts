import {
  type Attester,
  type AttesterEvent,
  type Concern,
  type EarlierRole,
  type FiledReturn,
  type Holding,
  isIsoDate,
  MATTER_CODES,
  type Resolution,
  type RosterEvent,
} from "@attest/rulebook";
import { splitLines, tidied, withoutBullet } from "./lines.js";
import { NOT_RECORDED, singleSpaced } from "./phrases.js";

// Whatever is not a good fact is written so that the parser cannot read it either.

export const UNREADABLE = "(could not be read)";
export const GAP = "   ";
const NOT_STATED = "-- not stated on the filed return";

const CHANGES: Record<RosterEvent["kind"], string> = {
  role_vacated: "role vacated",
  joined: "joined the engagement",
  joined_mid_cycle: "joined the engagement",
  extended: "extension granted",
  waived: "waived",
};

/** Text with no line break and no gap, since those divide facts and their parts. */
export function oneLine(text: string): string {
  return singleSpaced(tidied(splitLines(text).join(" ")));
}

function date(day: string): string {
  return isIsoDate(day) ? day : UNREADABLE;
}

function quoted(text: string): string {
  return `"${oneLine(text).replaceAll('"', '""')}"`;
}

/** A value as it is, if it is plain words that no part of the format could be taken for, or else in quotes. */
function valueText(text: string): string {
  const isPlain =
    /^[\p{L}\p{N}](?:[\p{L}\p{N} _.,'@&()/?]|-(?=[\p{L}\p{N}]))*$/u.test(text) && !/\buntil\b/i.test(text);
  return isPlain ? oneLine(text) : quoted(text);
}

export function roleText({ role }: Attester, isUnreadable: boolean): string {
  const text = oneLine(role ?? "") || NOT_RECORDED;
  return isUnreadable ? `${text}${GAP}${UNREADABLE}` : text;
}

export function cycleText({ cycleOpenedOn }: Attester, isUnreadable: boolean): string {
  if (isUnreadable) return `cycle opened ${UNREADABLE}`;
  return `cycle opened ${cycleOpenedOn === null ? NOT_RECORDED : date(cycleOpenedOn)}`;
}

function declarationText(declared: FiledReturn["declared"]): string {
  if (declared === null) return NOT_STATED;
  if (typeof declared === "string") return oneLine(declared);
  return declared.length === 0 ? "no interests to report" : oneLine(declared.join("; "));
}

export function returnText({ filedOn, coversTo, declared, kind, answers }: FiledReturn, gap = GAP): string {
  const pairs = Object.entries(answers ?? {}).map(
    ([question, answer]) =>
      `${valueText(question)} = ${answer === null ? "-- not stated" : valueText(answer)}`,
  );
  const parts = [
    `filed ${date(filedOn)}`,
    `covering the period to ${coversTo === null ? NOT_STATED : date(coversTo)}`,
    typeof kind === "string" && `kind: ${valueText(kind)}`,
    pairs.length > 0 && `answers: ${pairs.join("; ")}`,
    `declared: ${declarationText(declared)}`,
  ];
  return parts.filter(Boolean).join(gap).trimEnd();
}

export function holdingText({ relationship, disposedOn, acquiredOn = null }: Holding): string {
  const acquired = acquiredOn === null ? "" : `acquired ${date(acquiredOn)}, `;
  const state = disposedOn === null ? "current, no disposal recorded" : `disposed ${date(disposedOn)}`;
  return `${oneLine(relationship)} -- ${acquired}${state}`;
}

export function changeText(event: RosterEvent): string {
  const words = [CHANGES[event.kind] ?? UNREADABLE];
  if (event.on !== null) words.push(date(event.on));
  if (event.kind === "joined_mid_cycle") words.push("-- inside the new-joiner window");
  if (event.kind === "extended" || event.kind === "waived") {
    const note = oneLine(event.note ?? "");
    words.push(`until ${date(event.until)}`);
    if (typeof event.returnKind === "string") words.push(`of kind ${quoted(event.returnKind)}`);
    if (note) words.push(`-- ${note}`);
  }
  return words.join(" ");
}

export function earlierRoleText({ role, until }: EarlierRole): string {
  return `earlier role ${role === null ? "-- not recorded" : valueText(role)} until ${date(until)}`;
}

export function eventText({ name, on }: AttesterEvent): string {
  return `event ${quoted(name)} on ${date(on)}`;
}

export function concernText({ about, on }: Concern): string {
  return `concern ${quoted(about)} on ${date(on)}`;
}

export function resolutionText({ closes, endsOn, about, kind, on, until, by, note }: Resolution): string {
  const why = oneLine(note ?? "");
  const parts = [
    `closed ${MATTER_CODES.includes(closes) ? closes : UNREADABLE}`,
    typeof endsOn === "string" && `for the period to ${date(endsOn)}`,
    typeof about === "string" && `about ${quoted(about)}`,
    typeof kind === "string" && `of kind ${quoted(kind)}`,
    `on ${date(on)}`,
    typeof until === "string" && `until ${date(until)}`,
    `by ${valueText(by)}`,
    why && `-- ${why}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** Each kind of fact: its list on an attester, its section, and how it is written. */
export const FACT_KINDS = {
  return: { list: "returns", section: "returns", write: returnText },
  holding: { list: "holdings", section: "holdings", write: holdingText },
  earlierRole: { list: "earlierRoles", section: "rosterChanges", write: earlierRoleText },
  rosterEvent: { list: "rosterEvents", section: "rosterChanges", write: changeText },
  event: { list: "events", section: "rosterChanges", write: eventText },
  concern: { list: "concerns", section: "rosterChanges", write: concernText },
  resolution: { list: "resolutions", section: "rosterChanges", write: resolutionText },
} as const;

export type FactKind = (typeof FACT_KINDS)[keyof typeof FACT_KINDS];

/** The text of each of somebody's facts, or of those that stand in one section. */
export function factTexts(attester: Attester, only?: FactKind["section"]): string[] {
  return Object.values(FACT_KINDS)
    .filter(({ section }) => section === (only ?? section))
    .flatMap(({ list, write }) => (attester[list] ?? []).map((fact) => write(fact as never)));
}

/** A person's line. The reference comes after a bullet if it starts like one. */
export function factLine(ref: string, fact: string, width = 0): string {
  const opening = `${oneLine(ref).padEnd(width)}${GAP}`;
  return `${withoutBullet(`${opening}.`) === `${opening}.` ? "" : "- "}${opening}${fact}`;
}
