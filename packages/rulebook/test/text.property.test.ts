import { expect, test } from "vitest";
import { itemsIn } from "../src/facts/items.js";
import { comparable, itemsOf } from "./second/text.js";

test("the short cuts for plain text change no item, whatever the character and its place", () => {
  const range = (from, to) => Array.from({ length: to - from }, (_, at) => String.fromCharCode(from + at));
  const texts = [...range(0, 0x370), ...range(0x2000, 0x2220), ...range(0xfe00, 0xff70)].flatMap((mark) => [
    `A${mark}b`,
    `a${mark}`,
    `${mark}a`,
    `a ${mark} b; c`,
  ]);
  const keysOf = (text) => (itemsIn(text, { nilDeclarations: new Set() }) ?? []).map(({ key }) => key);
  expect(texts.map(keysOf)).toEqual(
    texts.map((text) => itemsOf(text, { nilDeclarations: [] }).map(comparable)),
  );
});
