import { evaluate } from "@attest/extract/eval";
import { decodeText } from "@attest/register";
import { generateCorpus } from "@attest/register/testing";
import { expect, test } from "vitest";
import { knowing, scriptedModel } from "../support/scripted-model.js";
import { rightReading } from "./prose-reading.js";

const corpus = generateCorpus({ seed: 1, count: 6, people: 4, style: "prose" });

// The script is told the facts. This shows that the corpus is fair to a model, and not how well any reads.
test.each(corpus)("prose that is read rightly scores in full: $forms", async (file) => {
  const model = scriptedModel(knowing(rightReading(decodeText(file.bytes), file.facts)));
  const connect = () => ({ options: { model, send: true } });
  const { profiles } = await evaluate({ files: [file], labels: [file.label], profiles: ["model"], connect });
  expect(profiles).toMatchObject([{ statusCorrect: 4, dueDateCorrect: 4, fieldsCorrect: 32, invented: 0 }]);
});
