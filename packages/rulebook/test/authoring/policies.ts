// Each calendar preset's policy, stated again with `Date` and with holidays by their rules, and none of attest's code.
const DAY = 86_400_000;
const [SUNDAY, MONDAY, THURSDAY, SATURDAY] = [0, 1, 4, 6];
const YEARS = [2025, 2026, 2027];

export const after = (day: string, days: number) =>
  new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);
const weekday = (day: string) => new Date(day).getUTCDay();
const firstOnOrAfter = (day: string, wanted: number) => after(day, (wanted - weekday(day) + 7) % 7);
const yearly = (days: string[]) => YEARS.flatMap((year) => days.map((day) => `${year}-${day}`));
const nextYear = (day: string) => (end: string) => `${Number(end.slice(0, 4)) + 1}-${day}`;

const mondays = (from: string[]) => yearly(from).map((day) => firstOnOrAfter(day, MONDAY));
const offSunday = (day: string) => (weekday(day) === SUNDAY ? after(day, 1) : day);
const offSaturday = (day: string) => (weekday(day) === SATURDAY ? after(day, -1) : day);
const thanksgivings = yearly(["11-22"]).map((day) => firstOnOrAfter(day, THURSDAY));

const FEDERAL = [
  ...[...yearly(["01-01", "06-19", "07-04", "11-11", "12-25"]), "2028-01-01"].map(offSunday).map(offSaturday),
  ...mondays(["01-15", "02-15", "05-25", "09-01", "10-08"]),
  ...thanksgivings,
];
const CALIFORNIA = [
  ...yearly(["01-01", "03-31", "07-04", "11-11", "12-25"]).map(offSunday),
  ...mondays(["01-15", "02-15", "05-25", "09-01"]),
  ...thanksgivings.flatMap((day) => [day, after(day, 1)]),
];

export interface Policy {
  role: string;
  periodEnds: string[];
  due: (end: string) => string;
  joinerDays?: number;
  /** Somebody who joins on or after this `mm-dd` skips that year's return. */
  skipFrom?: string;
  leaverDays?: number;
  /** Given if due dates roll forward. */
  holidays?: string[];
  filingDatesOnly?: boolean;
  kind?: string;
}

export const POLICIES: Record<string, Policy> = {
  "annual-confirmation": {
    role: "partner",
    periodEnds: yearly(["12-15"]),
    due: nextYear("01-31"),
    joinerDays: 30,
    filingDatesOnly: true,
  },
  "quarterly-report": {
    role: "access_person",
    periodEnds: yearly(["03-31", "06-30", "09-30", "12-31"]),
    due: (end) => after(end, 30),
    kind: "transactions",
  },
  "annual-disclosure": {
    role: "confidential_filer",
    periodEnds: yearly(["12-31"]),
    due: nextYear("02-15"),
    joinerDays: 30,
    skipFrom: "11-02",
    holidays: FEDERAL,
  },
  "annual-statement": {
    role: "official",
    periodEnds: yearly(["12-31"]),
    due: nextYear("04-01"),
    joinerDays: 30,
    skipFrom: "10-01",
    leaverDays: 30,
    holidays: CALIFORNIA,
  },
};

function workingDay(day: string, holidays?: string[]): string {
  const isOff = holidays && ([SATURDAY, SUNDAY].includes(weekday(day)) || holidays.includes(day));
  return isOff ? workingDay(after(day, 1), holidays) : day;
}

export interface Tenure {
  joined?: string;
  left?: string;
}

/** Each return that somebody owes: the day that it is for, and its deadline. */
export function returnsOwed(policy: Policy, { joined, left }: Tenure): { end: string; deadline: string }[] {
  const isSkipped = (end: string) =>
    policy.skipFrom && joined && joined >= `${end.slice(0, 4)}-${policy.skipFrom}`;
  const ends = policy.periodEnds.filter(
    (end) => (!joined || end >= joined) && (!left || end < left) && !isSkipped(end),
  );
  return [
    ...(joined && policy.joinerDays ? [[joined, after(joined, policy.joinerDays)]] : []),
    ...ends.map((end) => [end, policy.due(end)]),
    ...(left && policy.leaverDays ? [[left, after(left, policy.leaverDays)]] : []),
  ].map(([end, due]) => ({ end, deadline: workingDay(due, policy.holidays) }));
}
