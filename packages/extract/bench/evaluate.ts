// Grades the parser on generated registers, with no key and no network. It fails unless the parser has every
// status, due date and routing flag right on the clean and the messy ones, and answers for nobody on prose.
// `npm run eval -- 7` takes another seed.
import { evaluate, formatScorecard, type ProfileScore } from "@attest/extract/eval";
import { type CorpusStyle, generateCorpus } from "@attest/register/testing";

const seed = Number(process.argv[2] ?? 1);

function isAllRight({
  people,
  statusCorrect,
  dueDateCorrect,
  registers,
  ownerReviewCorrect,
}: ProfileScore): boolean {
  return statusCorrect === people && dueDateCorrect === people && ownerReviewCorrect === registers;
}

const RUNS: { style: CorpusStyle; count: number; passes: (parser: ProfileScore) => boolean }[] = [
  { style: "clean", count: 1000, passes: isAllRight },
  { style: "messy", count: 1000, passes: isAllRight },
  { style: "prose", count: 60, passes: ({ people, unanswered }) => unanswered === people },
];

for (const { style, count, passes } of RUNS) {
  const files = generateCorpus({ seed, count, style });
  const scorecard = await evaluate({ files, labels: files.map(({ label }) => label) });
  console.log(
    `${count} ${style} registers, seed ${seed}\n\n${formatScorecard(scorecard, process.stdout.columns || undefined)}`,
  );

  const parser = scorecard.profiles.find(({ name }) => name === "parser") as ProfileScore;
  if (passes(parser)) continue;
  console.error(`The parser did not do as it must on ${style} registers.`, parser.mistakes.slice(0, 10));
  process.exitCode = 1;
}
