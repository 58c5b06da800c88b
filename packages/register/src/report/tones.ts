export type Tone = "red" | "purple" | "amber" | "blue" | "teal" | "green" | "grey";

/** The colour of each status, outcome, state and severity, on the page and in the workbook. */
export const TONES: Readonly<Partial<Record<string, Tone>>> = {
  missing: "red",
  error: "red",
  contradicted: "purple",
  stale: "amber",
  for_review: "amber",
  late: "amber",
  wrong_period: "amber",
  open: "amber",
  warning: "amber",
  not_determinable: "blue",
  not_yet_due: "teal",
  in_grace: "teal",
  satisfied: "green",
  on_time: "green",
  closed: "green",
  not_required: "grey",
  nothing_owed: "grey",
  excused: "grey",
};
