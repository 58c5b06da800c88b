// Facts that did not count as their owner may think. Each has a cause for the summary, and may have a fix for the next step.
import { type Known, owedFor, signedEarly } from "./known.js";
import { listed } from "./phrases.js";

export interface Hint {
  cause: string;
  fix?: string;
}

export function hintsOf({ evidence }: Known): Hint[] {
  const {
    countedElsewhere,
    signedEarly: early,
    extensionsWithNoKind,
    lastReturn,
    overdueInEarlierRole,
  } = evidence;
  const hints: Hint[] = [];
  if (countedElsewhere) {
    const { filedOn, coversTo, countedFor, mayBeFor } = countedElsewhere;
    const why = coversTo === null ? "states no period, so by its filing day" : `covers to ${coversTo}, so`;
    const period = countedFor ? owedFor({ kind: "period" }, countedFor) : "no period that is owed";
    hints.push({
      cause: `The return filed ${filedOn} ${why} it counts for ${period}.`,
      fix: `If the return filed ${filedOn} was meant to cover to ${mayBeFor}, record that it does.`,
    });
  }
  if (lastReturn) {
    const { filedOn, coversTo } = lastReturn;
    const cover = coversTo === null ? "" : ` and covers to ${coversTo}`;
    hints.push({
      cause: `Their last return was filed on ${filedOn}${cover}, which is too early to count for it.`,
    });
  }
  if (early) {
    hints.push({
      cause: signedEarly(early),
      fix: 'If the firm allows signing that long before a period ends, say so with "signEarly" in the rulebook.',
    });
  }
  if (extensionsWithNoKind) {
    hints.push({
      cause: `An extension until ${listed(extensionsWithNoKind, "or")} does not count, because it does not say which kind of return it is for.`,
      fix: "If the extension is for this kind of return, record its kind.",
    });
  }
  if (overdueInEarlierRole) {
    hints.push({
      cause: `In their earlier role, a return was due on ${overdueInEarlierRole}, and it has not been filed.`,
    });
  }
  return hints;
}
