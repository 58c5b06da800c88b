// The pieces that the package's schemas are made of. Each message says what is wanted, and follows the word
// "write". A schema is built by a function, so that a program which only decides never loads it.
import * as v from "valibot";
import { isIsoDate } from "./dates/day.js";
import { isBlank } from "./facts/text.js";

const DATE = /^(?:19|2\d)\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/;

export function described<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.pipe(schema, v.description(description));
}

export function option<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.optional(described(schema, description));
}

export function oneOf<const Word extends string>(words: readonly Word[]) {
  return v.picklist(words, `one of ${words.join(", ")}`);
}

export function name(wanted: string) {
  return v.pipe(v.string(wanted), v.regex(/\S/, wanted));
}

/** Text that is not blank, as the rules take that word. */
export function wording(wanted = "text with a letter or digit") {
  return v.pipe(
    name(wanted),
    v.check((text) => !isBlank(text), wanted),
  );
}

export function flag() {
  return v.boolean("true or false");
}

export function date() {
  const wanted = 'a real day from 1900 to 2999 as "yyyy-mm-dd"';
  const isRealDay = v.check((text: string) => isIsoDate(text), wanted);
  return v.pipe(v.string(wanted), v.regex(DATE, wanted), isRealDay);
}
