// Short ways to choose.
import fc from "fast-check";

export const oneOf = (...values) => fc.constantFrom(...values);
export const weighted = (...pairs) =>
  fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
export const mostly = (weight, usual, rare) => weighted([weight, usual], [1, rare]);
export const absent = fc.constant(undefined);
export const nothing = fc.constant(null);
export const maybe = (arbitrary) => fc.oneof(absent, arbitrary);
export const rarely = (oneIn, arbitrary) => mostly(oneIn - 1, absent, arbitrary);
export const upTo = (maxLength, arbitrary) => fc.array(arbitrary, { maxLength });
export const index = fc.noBias(fc.nat(9999));
export const pick = (list, at) => list[at % list.length];
/** A copy with plain prototypes and no undefined keys. */
export const asJson = (value) => JSON.parse(JSON.stringify(value));
