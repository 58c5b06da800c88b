import fc from "fast-check";
import { absent, mostly, nothing, oneOf, rarely, upTo, weighted } from "./choices.ts";

const fullWidth = (text) => text.replace(/[!-~]/g, (one) => String.fromCharCode(one.charCodeAt(0) + 0xfee0));
export const REWORDINGS = [
  (text) => text.toUpperCase(),
  (text) => ` \t${text} `,
  (text) => `${text}.`,
  (text) => `${text} ,: .`,
  (text) => `.${text}`,
  (text) => `${text}!`,
  (text) => text.replaceAll(" ", "\u00a0\n "),
  (text) => text.replaceAll("_", " "),
  (text) => text.replaceAll("_", " \u2013 "),
  (text) => text.replaceAll(" ", "-"),
  (text) => text.normalize("NFD"),
  fullWidth,
  ...[..."‘’‚‛"].map((quote) => (text) => text.replaceAll("'", quote)),
  ...[..."“”„‟"].map((quote) => (text) => text.replaceAll('"', quote)),
  ...[..."\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2e3a\u301c"].map(
    (dash) => (text) => text.replaceAll("-", dash),
  ),
];
const reworded = (texts) =>
  fc
    .tuple(texts, fc.oneof(fc.constant([]), upTo(2, oneOf(...REWORDINGS))))
    .map(([text, changes]) => changes.reduce((result, change) => change(result), text));

const plainInterest = reworded(
  weighted(
    [8, fc.constant("a loan")],
    [4, fc.constant(`o'neil-café "b" shares`)],
    [2, oneOf("bank; loan", "bank loan", "401", "株式", "a loan, none", "pending sale", "ΟΔΟΣ", "İş")],
  ),
);
const restrictedInterest = oneOf(
  "Corvane Energy",
  "shares in Corvane Energy",
  "200 ZQXV shares",
  "Tessaly Mining",
  "Quillon Resources",
);
const interest = weighted([3, plainInterest], [2, restrictedInterest]);
const nil = reworded(
  oneOf(
    ...["none", "nil", "n/a", "no interests", "no interests to report", "no reportable interests"],
    ...["nothing to declare", "nothing to report", "all clear"],
  ),
);
const placeholder = reworded(
  oneOf(
    "tbc",
    "tbd",
    "tba",
    "t.b.c",
    "t.b.a",
    "t.b.d",
    "to follow",
    "not yet received",
    "pending",
    "unknown",
    "not stated",
  ),
);
export const blank = oneOf("", " ", "-", "?", "...", ";", "\u2014");
// Signs that NFKC turns into letters or digits, and numerals of other scripts.
const oddSign = oneOf("™", "№", "½", "²", "٣", "〇");
const part = weighted([30, interest], [16, nil], [2, blank], [1, placeholder], [1, oddSign]);
const inOneText = (parts) =>
  fc.tuple(parts, oneOf("; ", ";", " ; ", "\uff1b", "\u037e")).map(([list, mark]) => list.join(mark));
export const declaration = weighted(
  [16, part],
  [5, inOneText(fc.array(part, { minLength: 2, maxLength: 3 }))],
  [5, upTo(3, part)],
  [1, nothing],
);
export const relationship = weighted(
  [30, interest],
  [6, inOneText(fc.tuple(interest, part))],
  [2, nil],
  [1, fc.oneof(placeholder, oddSign)],
);
export const roleText = weighted(
  [50, oneOf("engagement_lead", "senior_manager")],
  [10, reworded(oneOf("engagement_lead", "senior_manager"))],
  [2, reworded(oneOf("lead partner", "o'clock-reviewer"))],
  [2, reworded(fc.constant("engagement_administrator"))],
  [1, oneOf(null, "", "intern", "constructor", "engagementlead", "engagement_lead_", "-senior_manager")],
);
export const earlierRoleText = weighted(
  [12, oneOf("engagement_administrator", "Engagement Administrator")],
  [12, oneOf("engagement_lead", "senior_manager", "Senior-Manager")],
  [1, oneOf("lead partner", "Lead-Partner")],
  [2, oneOf(null, "intern", "Intern.")],
);

export const kindText = weighted(
  [24, reworded(fc.constant("quarterly_report"))],
  [4, reworded(oneOf("confirmation", "holdings"))],
  [2, fc.oneof(absent, nothing, blank)],
);

const reply = mostly(6, reworded(fc.constant("yes")), oneOf("no", "No.", "n/a", "", null));
export const answers = mostly(
  8,
  fc.record({
    complies: mostly(9, reply, absent),
    "COMPLIES.": rarely(5, reply),
    "any gifts?": rarely(2, oneOf("no", "NO", "yes")),
  }),
  oneOf(undefined, null, {}),
);
export const questions = oneOf(
  { complies: ["yes"] },
  { Complies: ["Yes.", "N/A"] },
  { complies: ["yes"], "Any  gifts?": ["no"] },
  { constructor: ["yes"] },
);

export const eventName = reworded(
  weighted([8, fc.constant("report signed")], [3, oneOf("code amended", "married", "role changed")]),
);
export const concern = reworded(oneOf("a family tie", "seven years on the audit"));

/** Names that any way of matching finds in `restrictedInterest`, and that none finds in another text here. */
export const entity = oneOf(
  { name: "Corvane Energy" },
  { name: "Corvane Energy", symbols: ["ZQXV"] },
  { name: "Tessaly Mining", aliases: ["Quillon Resources"] },
);
