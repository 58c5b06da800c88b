import { type Attester, type FiledReturn, type Holding, isIsoDate, type RosterEvent } from "@attest/rulebook";
import { splitLines, tidied } from "./lines.js";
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

export function returnText({ filedOn, coversTo, declared }: FiledReturn): string {
  const period = `covering the period to ${coversTo === null ? NOT_STATED : date(coversTo)}`;
  return [`filed ${date(filedOn)}`, period, `declared: ${declarationText(declared)}`].join(GAP).trimEnd();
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
    words.push(`until ${date(event.until)}${note && ` -- ${note}`}`);
  }
  return words.join(" ");
}
