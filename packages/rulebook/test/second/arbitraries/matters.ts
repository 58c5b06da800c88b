// What raises a matter from outside the register, and what closes one.
import fc from "fast-check";
import { addDays } from "../days.ts";
import { MATTER_BEHIND, secondDecide, secondHistory } from "../decide.ts";
import { MATTERS } from "../facts.ts";
import { absent, index, maybe, nothing, oneOf, pick, rarely, upTo, weighted } from "./choices.ts";
import { place, spot } from "./dates.ts";
import { entity, kindText, REWORDINGS } from "./wordings.ts";

export const entityPlan = fc.record({
  entity,
  from: maybe(spot),
  until: rarely(3, spot),
});

export function buildEntity(plan, days) {
  const [from, until] = [plan.from, plan.until].map((one) => one && place(one, days));
  return from > until ? { ...plan.entity, from: until, until: from } : { ...plan.entity, from, until };
}

const resolutionPlan = fc.record({
  matter: index,
  on: spot,
  until: weighted([6, absent], [1, nothing], [2, spot]),
  by: oneOf("the owner", "Compliance", "Ethics partner"),
  kind: kindText,
  note: rarely(3, oneOf("agreed", "", null, 7)),
  rewording: rarely(3, oneOf(...REWORDINGS)),
  // Each of these spoils the fit, unless the matter does not look at that key.
  slip: rarely(
    5,
    fc.oneof(
      fc.record({ closes: oneOf(...MATTERS) }),
      fc.record({ endsOn: oneOf(undefined, null, "2026-03-31") }),
      fc.record({ about: oneOf(undefined, null, "", "a loan") }),
    ),
  ),
});
export const resolutionsPlan = weighted(
  [3, absent],
  [3, fc.record({ some: upTo(4, resolutionPlan) })],
  [4, fc.record({ some: upTo(2, resolutionPlan), forEveryMatter: resolutionPlan })],
);

function resolutionFor({ code, endsOn, about, since }, { on, until, by, kind, note, rewording, slip }, asAt) {
  const worded = about && rewording ? rewording(about) : about;
  return {
    closes: code,
    endsOn,
    about: worded,
    on: place(on, [since ?? asAt, asAt, addDays(asAt, -1)]),
    until: until && place(until, [asAt]),
    by,
    kind,
    note,
    ...slip,
  };
}

/** Resolutions drawn at random would close nothing, so these are aimed at the matters that the case has. */
export function buildResolutions(plan, { attester, asAt, rulebook, restricted }) {
  // Where gate 1 decides, a late or wrong return may be no matter, but the history still shows what would close it.
  const lapses = secondHistory(attester, asAt, rulebook)
    .filter(({ outcome }) => outcome === "late" || outcome === "wrong_period")
    .map(({ outcome, endsOn, filedOn }) => ({
      code: MATTER_BEHIND[outcome],
      endsOn,
      since: filedOn,
    }));
  const { gate, matters } = secondDecide(attester, asAt, rulebook, restricted);
  const targets = gate === 1 ? [...matters, ...lapses] : matters;
  const aimedAt = targets.length > 0 ? targets : [{ code: "no_return", endsOn: asAt }];
  return [
    ...plan.some.map((one) => resolutionFor(pick(aimedAt, one.matter), one, asAt)),
    ...(plan.forEveryMatter ? targets.map((one) => resolutionFor(one, plan.forEveryMatter, asAt)) : []),
  ];
}
