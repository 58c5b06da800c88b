// Prints the share of mutants killed in each part, and fails if either is under its floor.
import { isKilled, mutantsIn, PARSER, RULEBOOK } from "./report.js";

for (const [name, folder, floor] of [
  ["rulebook", RULEBOOK, 95],
  ["text parser", PARSER, 85],
] as const) {
  const mutants = mutantsIn(folder);
  const killed = mutants.filter(isKilled).length;
  const percent = (100 * killed) / mutants.length;
  console.log(
    `${name}: ${killed} of ${mutants.length} killed (${percent.toFixed(1)}%; the floor is ${floor}%)`,
  );
  if (!(percent >= floor)) process.exitCode = 1;
}
