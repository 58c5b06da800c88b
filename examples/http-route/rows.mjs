// Invented rows, as a database driver gives them. Select dates as text (`filed_on::text`): a driver's Date has
// a time zone that can move it by a day, so decide() takes one for an unreadable fact.

export const people = [
  { id: 1, role: "engagement_lead", cycle_opened_on: "2025-11-03" },
  { id: 2, role: "senior_manager", cycle_opened_on: "2025-04-01" },
  { id: 3, role: "quality_reviewer", cycle_opened_on: "2025-10-20" },
  { id: 4, role: "specialist_advisor", cycle_opened_on: null },
];

export const returns = [
  { person_id: 1, filed_on: "2026-05-06", covers_to: "2026-05-31", declared: "a bank loan" },
];

export const holdings = [{ person_id: 1, relationship: "a bank loan", disposed_on: "2026-06-01" }];

export const rosterEvents = [{ person_id: 3, kind: "role_vacated", happened_on: "2026-02-10", until: null }];
