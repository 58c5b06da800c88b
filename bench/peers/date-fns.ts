import type { Attester, Reason, Status } from "@attest/rulebook";
import { addDays, compareAsc, formatISO, isAfter, isBefore, max, parseISO } from "date-fns";
import { DUE_DAYS, EXEMPT_ROLE, GRACE_DAYS, itemsOf, type Peer } from "./peer.js";

function isGone(item: string, holdings: Attester["holdings"], filedOn: Date): boolean {
  const named = holdings.filter(({ relationship }) => itemsOf(relationship).includes(item));
  return (
    named.length > 0 && named.every(({ disposedOn }) => disposedOn && isBefore(parseISO(disposedOn), filedOn))
  );
}

export const dateFns: Peer = (attester, asAtText) => {
  const asAt = parseISO(asAtText);
  const events = attester.rosterEvents.filter(({ on }) => !on || !isAfter(parseISO(on), asAt));
  const untils = (kind: string) =>
    events.flatMap((event) => (event.kind === kind && "until" in event ? [parseISO(event.until)] : []));

  const dueDays = DUE_DAYS[attester.role ?? ""];
  const endsOn =
    dueDays && attester.cycleOpenedOn ? addDays(parseISO(attester.cycleOpenedOn), dueDays) : null;
  const dueOn = endsOn && max([endsOn, ...untils("extended")]);
  const answer = (status: Status, reason: Reason) => ({
    status,
    reason,
    dueOn: dueOn && formatISO(dueOn, { representation: "date" }),
  });

  const movements = events.filter((event) => !("until" in event));
  const movement = movements.sort((a, b) => (a.on ?? "").localeCompare(b.on ?? "")).at(-1)?.kind;
  if (attester.role === EXEMPT_ROLE) return answer("not_required", "role_exempt");
  if (movement === "role_vacated") return answer("not_required", "role_vacated");
  if (movement === "joined_mid_cycle") return answer("not_required", "new_joiner");
  if (untils("waived").some((until) => !isBefore(until, asAt))) return answer("not_required", "waived");
  if (!dueDays) return answer("not_determinable", "role_unknown");
  if (!endsOn || !dueOn) return answer("not_determinable", "cycle_not_recorded");

  const returns = attester.returns
    .map(({ filedOn, coversTo, declared }) => ({ filedOn: parseISO(filedOn), coversTo, declared }))
    .filter(({ filedOn }) => !isAfter(filedOn, asAt))
    .sort((a, b) => compareAsc(a.filedOn, b.filedOn) || (a.coversTo ?? "").localeCompare(b.coversTo ?? ""));
  const latest = returns.at(-1);
  if (!latest) return answer(isAfter(asAt, dueOn) ? "missing" : "not_yet_due", "no_return");
  if (!latest.coversTo) return answer("not_determinable", "period_not_stated");
  if (returns.some(({ declared }) => declared === null))
    return answer("not_determinable", "declaration_not_stated");

  const items = itemsOf(latest.declared);
  if (returns.slice(0, -1).some(({ declared }) => itemsOf(declared).join() !== items.join())) {
    return answer("contradicted", "returns_disagree");
  }
  if (items.some((item) => isGone(item, attester.holdings, latest.filedOn))) {
    return answer("contradicted", "declared_after_disposal");
  }
  if (isAfter(latest.filedOn, addDays(dueOn, GRACE_DAYS))) return answer("stale", "filed_late");
  if (isBefore(parseISO(latest.coversTo), endsOn)) {
    return answer(isAfter(asAt, dueOn) ? "stale" : "not_yet_due", "wrong_period");
  }
  return answer("satisfied", "in_order");
};
