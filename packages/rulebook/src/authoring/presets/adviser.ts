// An investment adviser's three obligations. They share their roles, and each has its own kinds, so that they run
// side by side on one register and no return passes for another.
import { DEFAULT_NIL_DECLARATIONS } from "../../rulebook/defaults.js";
import { illustrative, type PresetSource } from "./starter-cases.js";

const DEFAULTS = { role: "access_person", asAt: "2025-06-02" };

/** For a return that does not list what is held. A holding then asks for review only if it is restricted. */
const HOLDINGS_ARE_NOTES = {
  declared_after_disposal: "note",
  undeclared_holding: "note",
  unmatched_disposal: "note",
} as const;

function accessPerson(days: number) {
  return { due: { days }, aliases: ["portfolio manager", "analyst", "trader"] };
}

export function quarterlyReport(): PresetSource {
  const kind = "transactions";
  return {
    title: "A report of transactions, 30 days after each quarter",
    rulebook: {
      ...illustrative("quarterly-report", "Quarterly report, modelled on SEC rule 204A-1"),
      kinds: [kind, "transaction report", "quarterly report", "quarterly transaction report"],
      roles: { access_person: accessPerson(30), non_access_person: { exempt: true } },
      grace: { days: 0 },
      treat: HOLDINGS_ARE_NOTES,
      recurring: { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2025-01-01" },
    },
    defaults: DEFAULTS,
    first: { covering: { coversTo: "2025-03-31", kind }, endsOn: "2025-03-31", dueOn: "2025-04-30" },
    next: { filedOn: "2025-07-10", coversTo: "2025-06-30" },
    joiner: { on: "2025-04-07", dueOn: "2025-07-30" },
    cases: [],
  };
}

export function holdingsReport(): PresetSource {
  const kind = "holdings";
  const lastYear = { filedOn: "2024-05-20", coversTo: "2024-04-30", kind };
  const joined = { kind: "joined", on: "2025-02-16" } as const;
  return {
    title: "A report of holdings, on joining and every 12 months",
    rulebook: {
      ...illustrative("holdings-report", "Holdings report, modelled on SEC rule 204A-1"),
      kinds: [kind, "holdings report", "initial holdings report", "annual holdings report"],
      // The 45 days are for somebody with no good report when tracking begins, or when their leave ends.
      roles: { access_person: accessPerson(45), non_access_person: { exempt: true } },
      grace: { days: 0 },
      recurring: {
        trackedFrom: "2025-01-01",
        renewal: { months: 12 },
        maxAge: { days: 45 },
        joiners: { due: { days: 10 }, lookBack: { days: 45 } },
      },
    },
    defaults: DEFAULTS,
    first: { covering: { coversTo: "2025-01-31", kind }, endsOn: "2025-01-01", dueOn: "2025-02-15" },
    cases: [
      {
        name: "Reports 12 months after the last time, with information that is 45 days old",
        returns: [lastYear, { filedOn: "2025-05-20", coversTo: "2025-04-05", kind }],
        expect: { status: "satisfied", dueOn: "2025-05-20", findings: [] },
      },
      {
        name: "Reports 12 months and a day after the last time",
        returns: [lastYear, { filedOn: "2025-05-21", coversTo: "2025-04-30", kind }],
        expect: { status: "stale", reason: "filed_late" },
      },
      {
        name: "The information is 46 days old",
        returns: [lastYear, { filedOn: "2025-05-20", coversTo: "2025-04-04", kind }],
        expect: { status: "stale", reason: "wrong_period" },
      },
      {
        name: "A joiner reports on the tenth day, with information from 45 days before joining",
        returns: [{ filedOn: "2025-02-26", coversTo: "2025-01-02", kind }],
        rosterEvents: [joined],
        expect: { status: "satisfied", dueOn: "2025-02-26", findings: [] },
      },
      {
        name: "A joiner's information is from 46 days before joining",
        returns: [{ filedOn: "2025-02-20", coversTo: "2025-01-01", kind }],
        rosterEvents: [joined],
        expect: { status: "missing", dueOn: "2025-02-26" },
      },
      {
        name: "Somebody who becomes an access person has 10 days",
        earlierRoles: [{ role: "non_access_person", until: "2025-02-15" }],
        expect: { status: "missing", dueOn: "2025-02-26" },
      },
      {
        name: "Before tracking begins",
        asAt: "2024-12-31",
        expect: { status: "not_required", reason: "nothing_owed" },
      },
    ],
  };
}

export function codeAcknowledgement(): PresetSource {
  const kind = "acknowledgement";
  const trackedFrom = "2025-01-01";
  return {
    title: "An acknowledgement of the code, on joining and when it changes",
    rulebook: {
      ...illustrative("code-acknowledgement", "Code acknowledgement, modelled on SEC rule 204A-1"),
      kinds: [kind, "acknowledgment", "code acknowledgement", "code acknowledgment"],
      roles: { access_person: accessPerson(30), non_access_person: { due: { days: 30 } } },
      grace: { days: 0 },
      // An acknowledgement declares nothing, so somebody must read one that does.
      treat: { ...HOLDINGS_ARE_NOTES, declares_interest: "review" },
      periodFromFilingDay: true,
      nilDeclarations: ["", ...DEFAULT_NIL_DECLARATIONS],
      // Without the first day, those who are already in post would owe nothing.
      recurring: {
        trackedFrom,
        joiners: { due: { days: 10 } },
        events: { "code issued": { due: { days: 30 }, on: [trackedFrom] } },
      },
    },
    defaults: DEFAULTS,
    first: { covering: { kind }, endsOn: trackedFrom, dueOn: "2025-01-31" },
    cases: [
      {
        name: "Acknowledged the day before this code was issued",
        returns: [{ filedOn: "2024-12-31", kind }],
        expect: { status: "missing", dueOn: "2025-01-31" },
      },
      {
        name: "A joiner has 10 days, even if they are not an access person",
        role: "non_access_person",
        rosterEvents: [{ kind: "joined", on: "2025-05-27" }],
        expect: { status: "not_yet_due", dueOn: "2025-06-06" },
      },
      {
        name: "An amended code is issued to them, and the earlier acknowledgement does not do for it",
        events: [{ name: "code issued", on: "2025-04-01" }],
        returns: [{ filedOn: "2025-01-10", declared: null, kind }],
        expect: { status: "missing", dueOn: "2025-05-01" },
      },
      {
        name: "Tracked only from a day after the code was issued",
        cycleOpenedOn: "2025-01-02",
        expect: { status: "not_required", reason: "nothing_owed" },
      },
    ],
  };
}
