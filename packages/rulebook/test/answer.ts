// A decision and its history, in the form in which the stored cases give them.
import { decide, defineRestricted, defineRulebook, history } from "@attest/rulebook";
import { comparable } from "@attest/rulebook/internal";

export function optionsOf({ asAt, rulebook, restricted }) {
  return {
    asAt,
    rulebook: rulebook && defineRulebook(rulebook),
    restricted: restricted && defineRestricted(restricted),
  };
}

/** A case gives a matter's `about` as it compares, and says only whether the matter is open. */
export function answerTo(row) {
  const options = optionsOf(row);
  const decision = decide(row.attester, options);
  const matters = decision.matters.map((matter) => ({
    ...matter,
    about: matter.about && comparable(matter.about),
    open: matter.closedBy === null,
  }));
  return { ...decision, matters, history: history(row.attester, options) };
}
