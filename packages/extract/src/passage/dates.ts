const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const GAP = String.raw`(?:[-/.]|[.,]?\s{1,20})`;

const SHAPES = [
  String.raw`\d{4}[-/.](?:\d\d?|${MONTH})[-/.]\d\d?`,
  String.raw`\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)`,
  String.raw`(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d`,
  String.raw`${DAY}(?:\sof)?${GAP}?${MONTH}(?:${GAP}?\d{4}|[-/. ]\d\d)?`,
  String.raw`${MONTH}${GAP}(?:\d{4}|${DAY}(?:(?:${GAP}|,)\d{4})?)`,
];

/**
 * What looks like a date, outside a longer word such as a reference. It is wider than what can be read as
 * one: "sold on 3 May" has no year, and must not be left out for that.
 */
export const DATE_SHAPED = new RegExp(
  String.raw`(?<![\p{L}\p{N}][-_.]?)(?:${SHAPES.join("|")})(?=T\d|$|[^\p{L}\p{N}])`,
  "giu",
);
