import * as v from "valibot";

/** The file of `--prices`: for each model, by its name, what a million tokens cost. */
export function pricesSchema() {
  const rate = v.pipe(v.number(), v.minValue(0));
  return v.strictObject({
    $schema: v.optional(v.string()),
    formatVersion: v.literal(1),
    currency: v.pipe(v.string(), v.regex(/^[A-Z]{3}$/, "must be a code of three capitals, such as USD")),
    perMillionTokens: v.record(
      v.string(),
      v.strictObject({
        input: rate,
        output: rate,
        cachedInput: v.optional(rate),
        cacheWrite: v.optional(rate),
      }),
    ),
  });
}
