// Unreadable facts, and odd ones that only look it.
import fc from "fast-check";
import { addDays } from "../days.ts";
import { FIELDS } from "../facts.ts";
import { absent, index, mostly, oneOf, pick, upTo } from "./choices.ts";
import { blank, earlierRoleText } from "./wordings.ts";

const DATE_KEYS = [
  "cycleOpenedOn",
  "filedOn",
  "coversTo",
  "acquiredOn",
  "disposedOn",
  "on",
  "until",
  "endsOn",
];

/** Sets one of these keys, somewhere that it is already present. */
function overwrite(attester, keys, at, value) {
  const entries = Object.values(attester).filter(Array.isArray).flat();
  const places = [attester, ...entries].flatMap((owner) =>
    keys.filter((key) => key in owner).map((key) => [owner, key]),
  );
  if (places.length === 0) return;
  const [owner, key] = pick(places, at);
  owner[key] = value;
}

const overwriting = (keys, values) =>
  fc.tuple(index, values).map(
    ([at, value]) =>
      (attester) =>
        overwrite(attester, keys, at, value),
  );
const assigning = (extra) => extra.map((keys) => (attester) => Object.assign(attester, keys));
const entry = fc.record({ field: oneOf(...FIELDS), detail: mostly(4, fc.constant("smudged"), absent) });

export const farDate = fc.tuple(index, oneOf(730, 731, 732, 5000)).map(
  ([at, days]) =>
    (attester, asAt) =>
      overwrite(attester, DATE_KEYS, at, addDays(asAt, days)),
);

const sharingAnUntil = fc.tuple(earlierRoleText, earlierRoleText).map((roles) => (attester, asAt) => {
  attester.earlierRoles = roles.map((role) => ({ role, until: addDays(asAt, -30) }));
});

const soldAsBought = oneOf(0, -1).map((days) => (attester, asAt) => {
  attester.holdings.push({ relationship: "a loan", acquiredOn: asAt, disposedOn: addDays(asAt, days) });
});

export const damage = fc.oneof(
  soldAsBought,
  assigning(fc.constant({ cycleOpenedOn: undefined })),
  sharingAnUntil,
  assigning(
    fc.dictionary(
      oneOf("earlierRoles", "resolutions", "events", "concerns"),
      oneOf(null, 3, "", {}, [null], [{}], [[]]),
    ),
  ),
  overwriting(["answers"], oneOf("yes", [], ["yes"], { complies: true }, { other: 1 }, false)),
  overwriting(["closes"], oneOf(undefined, null, "role_unknown", "extended", "No_Return", "toString")),
  overwriting(
    ["by", "about", "note", "name", "returnKind"],
    fc.oneof(blank, oneOf(undefined, null, 5, ["a loan"], "№")),
  ),
  overwriting(
    DATE_KEYS,
    oneOf(
      ...["2025-02-30", "2100-02-29", "2026-13-01", "1899-12-31", "3000-01-01", "2026-1-5", "20260105"],
      ...["2026-01-05T00:00:00Z", " 2026-01-05", "2026-01-05\n", "", 20260105, null, undefined],
      ...["1900-01-01", "2999-12-31"],
    ),
  ),
  overwriting(FIELDS, oneOf(undefined, null, 3, true, {}, [null], ["text"], [[]], [{}])),
  overwriting(["declared"], oneOf(undefined, 0, false, {}, ["a loan", null], [["none"]])),
  overwriting(["relationship"], fc.oneof(blank, oneOf(undefined, null, 5, ["a loan"]))),
  overwriting(["kind"], oneOf(undefined, null, "promoted", "Joined", "toString", "waived", "joined", 5, {})),
  overwriting(["ref"], oneOf(undefined, null, true, {}, ["P-1"])),
  assigning(fc.record({ unreadable: upTo(2, entry) })),
  assigning(fc.record({ unreadable: oneOf(null, "role", false, {}, ["role"], [null], [{ field: "ref" }]) })),
  assigning(fc.constant({ team: "audit", leftOn: "2999-01-01" })),
);
