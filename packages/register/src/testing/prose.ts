import type { Holding, IsoDate, RosterEvent } from "@attest/rulebook";
import type { PlainFacts, Writer } from "./plan.js";
import type { Random } from "./random.js";
import type { PlainAttester, PlainReturn } from "./scene.js";
import { inWords, partsOf, titleCase } from "./vocabulary.js";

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

type ProseLayout = (facts: PlainFacts, random: Random) => string[];

function sentences(attesters: readonly PlainAttester[], say = phrasesAbout): string[] {
  return attesters.flatMap((attester) => say(attester).map((phrase) => `${attester.ref} ${phrase}.`));
}

function opening({ engagementRef, asAt, rulebookId }: PlainFacts): string {
  return `This is where engagement ${engagementRef} stands as at ${longDate(asAt)}, under rulebook ${rulebookId}.`;
}

/** Breaks a paragraph as a mail program does, wherever the line is full. */
function filled(paragraph: string, width: number): string[] {
  return paragraph.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, "g")) ?? [];
}

const email: ProseLayout = (facts) => [
  "From: The engagement office",
  "Subject: Independence confirmations",
  "",
  "Hello,",
  "",
  opening(facts),
  "",
  ...facts.attesters.flatMap((attester) => [...sentences([attester]), ""]),
  ...(facts.note ? [facts.note, ""] : []),
  "Kind regards,",
  "The engagement office",
];

const minutes: ProseLayout = (facts) => [
  "MINUTES OF THE INDEPENDENCE MEETING",
  "",
  opening(facts),
  ...Object.entries(TOPICS).flatMap(([topic, say], index) => {
    const items = sentences(facts.attesters, say);
    const numbered = items.map((item, number) => `   ${index + 1}.${number + 1} It was noted that ${item}`);
    return [
      "",
      `${index + 1}. ${titleCase(topic)}`,
      ...(items.length > 0 ? numbered : ["   Nothing arose."]),
    ];
  }),
  "",
  "Any other business",
  facts.note ?? "There was none.",
];

/** Facts run across line ends, and several share a line. */
const memo: ProseLayout = (facts) => [
  "MEMORANDUM",
  "",
  ...filled(opening(facts), 76),
  ...facts.attesters.flatMap((attester) => [
    "",
    ...filled(`${attester.ref} ${phrasesAbout(attester).join("; and ")}.`, 76),
  ]),
  ...(facts.note ? ["", facts.note] : []),
];

/** Facts come in no order, so a return may come before its person. */
const chat: ProseLayout = (facts, random) => [
  `office: ${opening(facts)}`,
  ...random
    .shuffled(sentences(facts.attesters))
    .flatMap((sentence) => [`office: ${sentence}`, ...(random.oneIn(4) ? ["partner: thanks, noted"] : [])]),
  ...(facts.note ? [`partner: ${facts.note}`] : []),
];

/** A fact's line does not name its person: the line above does. */
const outline: ProseLayout = (facts) => [
  opening(facts),
  ...facts.attesters.flatMap((attester) => [
    "",
    `About ${attester.ref}:`,
    ...phrasesAbout(attester).map((phrase) => `  - ${phrase}`),
  ]),
  ...(facts.note ? ["", "Remarks:", facts.note] : []),
];

function tableRow(attester: PlainAttester): string {
  const { ref, role, cycleOpenedOn } = attester;
  const history = [TOPICS.returns, TOPICS.interests, TOPICS.changes].flatMap((say) => say(attester));
  return `| ${ref} | ${inWords(role ?? "")} | ${cycleOpenedOn ?? ""} | ${history.join("; ")} |`;
}

/** Another firm's table, with its own column names and a cell of free text. */
const table: ProseLayout = (facts) => [
  opening(facts),
  "",
  "| Team member | Capacity | Clock started | History |",
  "|---|---|---|---|",
  ...facts.attesters.map(tableRow),
  ...(facts.note ? ["", facts.note] : []),
];

export const LAYOUTS = { email, minutes, memo, chat, outline, table };

/** Writes registers that hold every fact, in words and layouts that the parser does not know. */
export function proseWriter(random: Random): Writer {
  const nextLayout = random.dealer(Object.entries(LAYOUTS));
  return (facts) => {
    const [name, layout] = nextLayout();
    return {
      bytes: new TextEncoder().encode(`${layout(facts, random).join("\n")}\n`),
      forms: [`layout: ${name}`],
    };
  };
}
