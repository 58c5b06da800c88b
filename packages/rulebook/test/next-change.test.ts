import { decide, nextChange } from "@attest/rulebook";
import { expect, test } from "vitest";
import { argumentsOf } from "./notation.js";

const OK = "filed 2026-04-20 to 2026-05-02";
const Q1 = "filed 2026-04-10 to 2026-03-31";
const EXEMPTED =
  'Quarterly {"amendments":[{"from":"2026-02-01","roles":{"engagement_lead":{"exempt":true}}}]}';
const ASIDE = 'Occasional {"treat":{"later_facts_set_aside":"review"}}';
const CONCERN = 'concern "a" on 2026-02-01';

/** A return on each of these days of 2026. It covers to its filing day, unless another is given. */
const filings = (days, rest = "", coversTo?) =>
  days
    .split(" ")
    .map((day) => `filed 2026-${day} to ${coversTo ?? `2026-${day}`}${rest}`)
    .join("; ");
const MONTHLY = "02-01 03-01 04-01 05-01 06-01 07-01";

function expectNext(_, rulebook, facts, asAt, on) {
  const [attester, options] = argumentsOf(rulebook, facts, asAt);
  expect(nextChange(attester, options)).toEqual(
    on ? { on, decision: decide(attester, { ...options, asAt: on }) } : null,
  );
}

// biome-ignore format: a row for each case
test.each([
  ["a due date passes", "IAR-1", "nothing filed", "2026-01-01", "2026-05-03"],
  ["grace ends", 'IAR-1 {"treat":{"still_in_grace":"review"}}', "nothing filed", "2026-05-03", "2026-05-17"],
  ["a return is filed", "IAR-1", OK, "2026-01-01", "2026-04-20"],
  ["a matter is closed", "IAR-1", "closed `no_return` ending 2026-05-02 on 2026-06-01", "2026-05-20", "2026-06-01"],
  ["a waiver begins", "IAR-1", "waived 2026-02-01 until 2026-03-01", "2026-01-01", "2026-02-01"],
  ["a waiver ends", "IAR-1", "waived 2026-02-01 until 2026-03-01", "2026-02-01", "2026-03-02"],
  ["a role ends", "IAR-1", 'was "engagement administrator" until 2026-02-01', "2026-01-01", "2026-02-02"],
  ["an amendment applies", EXEMPTED, "nothing filed", "2026-01-01", "2026-02-01"],
  ["a period ends", "Quarterly", Q1, "2026-06-30", "2026-07-01"],
  ["the next one is reached", "Quarterly", Q1, "2026-04-10", "2026-07-01"],
  ["the cycle grows old", "IAR-1", OK, "2026-06-01", "2026-10-30"],
  ["so does a joiner's exemption", "IAR-1", "joined mid-cycle 2026-01-01", "2026-01-01", "2026-07-01"],
  ["a date becomes plausible", "IAR-1", "vacated; extended until 2028-07-01", "2026-01-01", "2026-07-01"],
  ["an entity becomes restricted", "IAR-1", 'holds "Corvane"; restricted "Corvane" from 2026-02-01', "2026-01-01", "2026-02-01"],
  ["day 731 is tried", "IAR-1", "waived 2025-12-01 until 2028-01-01", "2026-01-01", "2028-01-02"],
  ["day 732 is not", "IAR-1", "waived 2025-12-01 until 2028-01-01", "2025-12-31", undefined],
  ["nothing changes", "IAR-1", "nothing filed", "2026-05-03", undefined],
  ["the days run out", "IAR-1", "opened 2999-07-04", "2999-12-01", undefined],
  ["the last of them is tried", "IAR-1", "opened 2999-07-03", "2999-12-01", "2999-12-31"],
  ["a second return is missed", "Quarterly", "nothing filed", "2026-05-10", "2026-07-31"],
  ["a second matter opens", "Occasional", `${CONCERN}; concern "b" on 2026-03-01`, "2026-02-01", "2026-03-01"],
  ["one opens as another closes", "Occasional", `${CONCERN}; concern "b" on 2026-03-01; closed \`concern_raised\` about "a" on 2026-03-01`, "2026-02-01", "2026-03-01"],
  ["a concern is raised before another", "Occasional", `${CONCERN}; concern "b" on 2026-03-01`, "2026-01-01", "2026-02-01"],
  ["a matter is closed before a later record", "Occasional", `${CONCERN}; closed \`concern_raised\` about "a" on 2026-03-01; concern "b" on 2026-04-01`, "2026-02-01", "2026-03-01"],
  ["a resolution runs out", "Occasional", `${CONCERN}; closed \`concern_raised\` about "a" on 2026-02-01 until 2026-03-13`, "2026-02-01", "2026-03-14"],
  ["a closed matter arises again", "Occasional", 'holds "X"; holds "X" acquired 2026-03-01; restricted "X"; closed `restricted_interest` about "X" on 2026-02-01', "2026-02-01", "2026-03-01"],
  ["the time to dispose runs out", 'Occasional {"disposeWithin":{"days":30}}', 'holds "X" acquired 2026-02-01; restricted "X"', "2026-02-01", "2026-03-04"],
  ["the last resolution is set aside no longer", ASIDE, "closed `filed_late` on 2026-03-01; closed `filed_late` on 2026-02-01", "2026-01-01", "2026-03-01"],
  ["an event is over", "Occasional", 'event "signing" on 2026-02-01; filed 2026-02-01 to 2026-02-01; event "signing" on 2026-04-01', "2026-02-01", "2026-04-02"],
  ["their time begins", 'Occasional {"renewal":{"months":12}}', "opened 2026-03-01", "2026-01-01", "2026-03-01"],
  ["an undated waiver comes after their start", "Occasional", 'role "astronaut"; waived until 2026-12-31', "2025-12-01", "2026-01-02"],
  ["and begins anew after each closing", "Occasional", 'role "astronaut"; waived until 2026-12-31; closed `excused_unchecked` on 2026-02-01', "2026-02-01", "2026-02-02"],
])("the next change: %s", expectNext);

// biome-ignore format: a row for each case
test.each([
  ["changes nothing", "Occasional", filings(MONTHLY), "2026-02-01", undefined],
  ["is the last to be set aside", ASIDE, filings(MONTHLY), "2026-02-01", "2026-07-01"],
  ["declares something else", "Occasional", `${filings(MONTHLY)}; ${filings("03-15", ' declaring "a"')}`, "2026-02-01", "2026-03-15"],
  ["does not say its kind", 'Occasional {"kinds":["k"]}', `${filings(MONTHLY, ' of kind "k"')}; ${filings("03-15")}`, "2026-02-01", "2026-03-15"],
  ["meets a new question", 'Occasional {"amendments":[{"from":"2026-04-01","questions":{"q":["yes"]}}]}', filings(MONTHLY), "2026-02-01", "2026-04-01"],
  ["meets a question that came in before it", 'Occasional {"amendments":[{"from":"2026-03-15","questions":{"q":["yes"]}}]}', filings(MONTHLY), "2026-02-01", "2026-04-01"],
  ["leaves out a new holding", "Occasional", `${filings(MONTHLY)}; holds "a" acquired 2026-04-01`, "2026-02-01", "2026-04-01"],
  ["outlasts a holding", "Occasional", `${filings(MONTHLY, ' declaring "a"')}; holds "a" disposed 2026-04-01`, "2026-02-01", "2026-05-01"],
  ["outlasts it by a period", "Quarterly", `vacated 2026-03-01; ${filings("02-01 03-01 04-01 04-15", ' declaring "a"')}; holds "a" disposed 2026-01-15`, "2026-03-01", "2026-04-01"],
  ["opens a closed matter", "Occasional", `${filings(MONTHLY, ' declaring "a"')}; closed \`declares_interest\` about "a" on 2026-02-01`, "2026-02-01", "2026-03-01"],
  ["counts for an event", "Occasional", `${filings(MONTHLY)}; event "signing" on 2026-03-01`, "2026-02-01", "2026-03-01"],
  ["fits at last", "Quarterly", filings("03-01 03-15 03-31 04-15", "", "2026-03-31"), "2026-03-01", "2026-03-31"],
  ["covers to the day of a return that differs", "Occasional", `filed 2026-01-15 to 2026-03-01 declaring "a"; ${filings(MONTHLY)}`, "2026-02-01", "2026-03-01"],
  ["covers less, as one that differs does", "Occasional", `filed 2026-01-15 to 2026-01-10 declaring "a"; ${filings(MONTHLY)}; filed 2026-03-15 to 2026-01-10`, "2026-02-01", "2026-03-15"],
  ["is the first while tracked", "Occasional", `opened 2026-03-15; ${filings(MONTHLY, ' declaring "a"')}`, "2026-02-01", "2026-04-01"],
  ["is long after leaving", "Occasional", `vacated 2026-01-30; ${filings(MONTHLY)}`, "2026-02-01", "2026-05-01"],
  ["is late", "IAR-1", filings("04-01 05-16 05-17 06-01", "", "2026-05-02"), "2026-04-01", "2026-05-17"],
  ["is late, and the last was in grace", "IAR-1", filings("05-16 05-20 06-01", "", "2026-05-02"), "2026-05-16", "2026-05-20"],
  ["is in grace", 'IAR-1 {"treat":{"filed_in_grace":"review"}}', filings("05-02 05-05 05-10", "", "2026-05-02"), "2026-05-02", "2026-05-05"],
  ["is filed once the cycle has opened", "IAR-1", `opened 2026-03-15; ${filings(MONTHLY, "", "2026-12-31")}`, "2026-02-01", "2026-04-01"],
  ["covers the cycle at last", "IAR-1", "filed 2026-02-01 to 2026-05-01; filed 2026-03-01 to 2026-05-02; filed 2026-04-01 to 2026-05-02", "2026-02-01", "2026-03-01"],
  ["is filed while something is held", "IAR-1", `${filings("02-01 03-01 04-01", "", "2026-05-02")}; holds "a" acquired 2026-02-15 disposed 2026-03-15`, "2026-02-01", "2026-03-01"],
])("among repeated returns, one that %s", expectNext);

// biome-ignore format: a row for each case
test.each([
  ["is listed out of order", "Occasional", `${filings("06-01 05-01", ' declaring "a"')}; ${filings("02-01 03-01")}`, "2026-02-01", "2026-05-01"],
  ["is the first of all", "Occasional", filings(MONTHLY, ' declaring "a"'), "2026-01-01", "2026-02-01"],
  ["is filed on day 91 after leaving", "Occasional", `vacated 2026-01-30; ${filings("04-28 04-29 04-30 05-01 05-02 05-03")}`, "2026-04-28", "2026-05-01"],
  ["covers to a day on which something was held", "Occasional", `filed 2026-04-01 to 2026-02-01; filed 2026-04-02 to 2026-03-01; filed 2026-04-03 to 2026-04-01; holds "a" acquired 2026-02-15 disposed 2026-03-15`, "2026-04-01", "2026-04-02"],
])("among returns that are still to come, one that %s", expectNext);
