import type { Random } from "../random.js";
import type { Writer } from "../style.js";
import { LAYOUTS } from "./layouts.js";

/** Writes registers that hold every fact, in words and layouts that the parser does not know. */
export function proseWriter(random: Random): Writer {
  const nextLayout = random.dealer(Object.entries(LAYOUTS));
  return (facts) => {
    const [name, layout] = nextLayout();
    return {
      bytes: new TextEncoder().encode(`${layout(facts, random).join("\n")}\n`),
      forms: [`layout: ${name}`],
    };
  };
}
