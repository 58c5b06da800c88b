import type { DateOrder } from "../../model/options.js";
import type { PlainFacts, Writer } from "../plan.js";
import type { Random } from "../random.js";
import type { PlainAttester } from "../scene.js";
import { chooser, type Habits, habitsOf } from "./habits.js";
import { Typist } from "./lines.js";

const ROSTER = "Attesters On Record";

type WrittenSection = [heading: string, lines: string[]];

function sectionsOf(facts: PlainFacts, habits: Habits, random: Random): WrittenSection[] {
  const typist = new Typist(habits, random);
  const listed = (linesOf: (attester: PlainAttester) => string[], whenEmpty: string): string[] => {
    const lines = random.shuffled(facts.attesters.flatMap(linesOf));
    if (lines.length > 0) return habits.blankLines ? lines.flatMap((line) => [line, ""]) : lines;
    return random.oneIn(4) ? [] : [typist.words(random.pick([whenEmpty, "none", "nil", "n/a", "-"]))];
  };
  const returns = listed(
    ({ ref, returns }) => returns.map((filed) => typist.returnLine(ref, filed)),
    "no returns on file for this register",
  );
  const holdings = listed(
    ({ ref, holdings }) => holdings.map((holding) => typist.holdingLine(ref, holding)),
    "no holdings or relationships recorded on this register",
  );
  const changes = listed(
    ({ ref, rosterEvents }) => rosterEvents.map((event) => typist.changeLine(ref, event)),
    "no roster changes recorded in this cycle",
  );
  return [
    ["Engagement", [facts.engagementRef]],
    ["Register As At", [typist.words(typist.date(facts.asAt))]],
    ["Cycle Rulebook", [`${facts.rulebookId} ${typist.words("-- illustrative")}`]],
    [ROSTER, facts.attesters.map((attester) => typist.rosterLine(attester))],
    ["Returns Filed", returns],
    [`Holdings ${habits.headingAnd} Relationships On File`, holdings],
    ["Roster Changes", changes],
    ["Register Notes", facts.note ? [facts.note] : []],
    ["Prepared By", ["engagement administration"]],
  ];
}

function sectionText([heading, lines]: WrittenSection, habits: Habits): string {
  const marked = habits.headingMark(habits.headingCase(heading) + habits.headingEnd);
  const { onRoster, elsewhere } = habits.accents;
  return [marked, ...lines].join("\n").normalize(heading === ROSTER ? onRoster : elsewhere);
}

/**
 * Saves registers as people really do. It is written from the format's description and shares nothing with
 * `formatRegister` or the parser, so that a mistake in those is not repeated here.
 */
export function messyWriter(random: Random, dateOrder?: DateOrder): Writer {
  const choose = chooser(random, dateOrder);
  return (facts) => {
    const choice = choose(facts);
    const habits = habitsOf(choice);
    const sections = sectionsOf(facts, habits, random).map((section) => sectionText(section, habits));
    const body = (habits.headingOrder ? random.shuffled(sections) : sections).join("\n\n").trimEnd();
    const text = [...habits.title, body].join("\n") + (habits.finalNewline ? "\n" : "");
    return {
      bytes: habits.encoding(text.replaceAll("\n", habits.lineEnds)),
      forms: Object.entries(choice).map(([respect, form]) => `${respect}: ${form}`),
    };
  };
}
