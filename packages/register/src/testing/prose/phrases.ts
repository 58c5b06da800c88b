import type { Holding, IsoDate, RosterEvent } from "@attest/rulebook";
import type { PlainAttester, PlainReturn } from "../scene.js";
import { inWords, partsOf } from "../spelling.js";

export function longDate(date: IsoDate): string {
  const { d, month, yyyy } = partsOf(date);
  return `${d} ${month} ${yyyy}`;
}

function postPhrase({ role, cycleOpenedOn }: PlainAttester): string {
  const post = role
    ? `is on the team as ${inWords(role)}`
    : "is on the team, in a role that nobody wrote down";
  const cycle = cycleOpenedOn
    ? `a cycle that opened on ${longDate(cycleOpenedOn)}`
    : "no cycle date on record";
  return `${post}, with ${cycle}`;
}

function returnPhrase({ filedOn, coversTo, declared }: PlainReturn): string {
  const period = coversTo
    ? `for the period to ${longDate(coversTo)}`
    : "without saying what period it covers";
  const declaration = declared ? `declaring "${declared}"` : "with the declaration left blank";
  return `sent in a return on ${longDate(filedOn)} ${period}, ${declaration}`;
}

function holdingPhrase({ relationship, disposedOn, acquiredOn }: Holding): string {
  const acquired = acquiredOn ? `, acquired on ${longDate(acquiredOn)}` : "";
  const state = disposedOn ? `which ended on ${longDate(disposedOn)}` : "which still stands";
  return `has "${relationship}" on file${acquired}, ${state}`;
}

function changePhrase(event: RosterEvent): string {
  const on = event.on ? ` on ${longDate(event.on)}` : "";
  switch (event.kind) {
    case "role_vacated":
      return `left the role${on}`;
    case "joined":
      return `joined us${on}`;
    case "joined_mid_cycle":
      return `joined us${on} and is inside the new-joiner window`;
    case "extended":
      return `was given an extension${on}, until ${longDate(event.until)}`;
    case "waived":
      return `had the requirement waived${on}, until ${longDate(event.until)}`;
  }
}

/** What there is to say of somebody on each topic. Each phrase follows their name. */
export const TOPICS = {
  team: (attester: PlainAttester) => [postPhrase(attester)],
  returns: ({ returns }: PlainAttester) => returns.map(returnPhrase),
  interests: ({ holdings }: PlainAttester) => holdings.map(holdingPhrase),
  changes: ({ rosterEvents }: PlainAttester) => rosterEvents.map(changePhrase),
};

export function phrasesAbout(attester: PlainAttester): string[] {
  return Object.values(TOPICS).flatMap((topic) => topic(attester));
}
