import type { Reason, Status } from "@attest/rulebook";
import type { Scene, Story } from "./scene.js";
import { EXEMPT_ROLE, GRACE_DAYS, UNKNOWN_ROLES } from "./vocabulary.js";

/** A situation that a person is built to be in, and what IAR-1 says of it. */
export interface Case {
  status: Status;
  reason: Reason;
  /** Whether it sends the register to its owner. */
  review?: true;
  /** How many days before the register's date the return fell due: at least, and at most. */
  dueDaysAgo?: readonly [number, number];
  /** The flat values cannot hold it, so its label carries the whole facts. */
  needsFacts?: true;
  story: (scene: Scene) => Story;
}

const IN_ORDER = { status: "satisfied", reason: "in_order" } as const;
const NOT_YET_DUE = { status: "not_yet_due", reason: "no_return" } as const;
const MISSING = { status: "missing", reason: "no_return" } as const;
const stale = (reason: Reason) => ({ status: "stale", reason }) as const;
const notRequired = (reason: Reason) => ({ status: "not_required", reason }) as const;
const contradicted = (reason: Reason) => ({ status: "contradicted", reason, review: true }) as const;
const notDeterminable = (reason: Reason) => ({ status: "not_determinable", reason, review: true }) as const;

export const CASES: Readonly<Record<string, Case>> = {
  in_order: { ...IN_ORDER, story: (s) => ({ latest: s.inTime() }) },
  declares_interest: {
    ...IN_ORDER,
    story: (s) => {
      const relationship = s.interest();
      const latest = { ...s.inTime(), declared: relationship };
      return { latest, declaredHolding: { relationship, disposedOn: null } };
    },
  },

  filed_inside_grace: { ...IN_ORDER, story: (s) => ({ latest: s.filed(1, GRACE_DAYS - 1) }) },
  filed_on_last_day_of_grace: { ...IN_ORDER, story: (s) => ({ latest: s.filed(GRACE_DAYS) }) },
  filed_day_after_grace: { ...stale("filed_late"), story: (s) => ({ latest: s.filed(GRACE_DAYS + 1) }) },
  wrong_period: {
    ...stale("wrong_period"),
    story: (s) => ({ latest: { ...s.inTime(), coversTo: s.random.oneIn(3) ? s.day(-1) : s.day(-120, -2) } }),
  },

  no_return: { ...MISSING, story: () => ({}) },
  due_yesterday: { ...MISSING, dueDaysAgo: [1, 1], story: () => ({}) },
  due_today: { ...NOT_YET_DUE, dueDaysAgo: [0, 0], story: () => ({}) },
  not_yet_due: { ...NOT_YET_DUE, dueDaysAgo: [-120, -1], story: () => ({}) },

  two_returns_agree: {
    ...IN_ORDER,
    story: (s) => {
      const [one, other] = s.twoInterests();
      return {
        earlier: { ...s.filed(-60, -21), declared: `${one}; ${other}` },
        latest: { ...s.inTime(), declared: `${other}; ${one}` },
      };
    },
  },
  two_returns_disagree: {
    ...contradicted("returns_disagree"),
    story: (s) => ({ earlier: { ...s.filed(-60, -21), declared: s.interest() }, latest: s.inTime() }),
  },

  disposed_day_before_filing: { ...contradicted("declared_after_disposal"), story: (s) => s.disposal(-1) },
  disposed_on_filing_day: { ...IN_ORDER, story: (s) => s.disposal(0) },
  disposed_after_filing: { ...IN_ORDER, story: (s) => s.disposal(s.random.between(1, 15)) },
  undeclared_holding: {
    ...IN_ORDER,
    review: true,
    story: (s) => ({ latest: s.inTime(), otherHolding: { relationship: s.interest(), disposedOn: null } }),
  },
  acquired_after_filing: {
    ...IN_ORDER,
    story: (s) => ({
      latest: s.inTime(),
      otherHolding: { relationship: s.interest(), disposedOn: null, acquiredOn: s.day(1, s.today) },
    }),
  },

  vacated: {
    ...notRequired("role_vacated"),
    story: (s) => ({ event: { kind: "role_vacated", on: s.day(-90, s.today) } }),
  },
  new_joiner: {
    ...notRequired("new_joiner"),
    story: (s) => ({
      cycleOpenedOn: null,
      dueOn: null,
      event: { kind: "joined_mid_cycle", on: s.day(s.today - 60, s.today) },
    }),
  },
  joined_and_owes: { ...MISSING, story: (s) => ({ event: { kind: "joined", on: s.day(-170, -100) } }) },
  exempt_role: { ...notRequired("role_exempt"), story: () => ({ role: EXEMPT_ROLE, dueOn: null }) },
  waived: {
    ...notRequired("waived"),
    needsFacts: true,
    story: (s) => ({ event: { kind: "waived", on: s.day(-60, 0), until: s.day(s.today, s.today + 90) } }),
  },
  extended: {
    ...IN_ORDER,
    dueDaysAgo: [45, 150],
    needsFacts: true,
    story: (s) => {
      const until = s.day(30, 45);
      return {
        dueOn: until,
        latest: s.filed(GRACE_DAYS + 1, 30),
        event: { kind: "extended", on: s.day(-10, 0), until },
      };
    },
  },

  role_unknown: {
    ...notDeterminable("role_unknown"),
    story: (s) => ({ role: s.random.pick([...UNKNOWN_ROLES, null]), dueOn: null, latest: s.inTime() }),
  },
  cycle_not_recorded: {
    ...notDeterminable("cycle_not_recorded"),
    story: (s) => ({ cycleOpenedOn: null, dueOn: null, ...(s.random.oneIn(2) && { latest: s.inTime() }) }),
  },
  period_not_stated: {
    ...notDeterminable("period_not_stated"),
    story: (s) => ({ latest: { ...s.inTime(), coversTo: null } }),
  },
  declaration_not_stated: {
    ...notDeterminable("declaration_not_stated"),
    story: (s) => ({ latest: { ...s.inTime(), declared: null } }),
  },
};
