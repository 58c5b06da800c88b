import { inFigures } from "@attest/rulebook/internal";
import type { Input } from "../../node/inputs.js";
import type { Io } from "../../node/io.js";
import { progressLine } from "../../node/progress.js";

/** Less than either takes a moment, in which a progress line would only flicker. */
const MANY_FILES = 100;
const MANY_BYTES = 1_000_000;

export function checkProgress(inputs: readonly Input[], sizes: readonly number[], io: Io) {
  const line = progressLine(io);
  const isLong = inputs.length >= MANY_FILES || sizes.reduce((sum, size) => sum + size, 0) >= MANY_BYTES;
  return {
    show(index: number) {
      if (!isLong) return;
      line.show(`Checking ${inFigures(index + 1)} of ${inFigures(inputs.length)}: ${inputs[index]?.name}`);
    },
    clear: line.clear,
  };
}
