import type { Model } from "@attest/extract";
import { decide } from "@attest/rulebook";
import type { Verdict } from "../../src/eval/model-decides.js";
import { scriptedModel } from "../support/scripted-model.js";

/** Reads the clean text form. Asked for verdicts, it gives those of `decide()`, after `alter` has had them. */
export function decidingModel(alter = (verdict: Verdict): Verdict | [] => verdict): Model {
  const reader = scriptedModel();
  return async (request) => {
    const [first = "", ...lines] = request.prompt.split("\n");
    const asAt = /^As at (.*)\.$/.exec(first)?.[1];
    if (!asAt) return reader(request);
    const people = lines
      .map((line) => decide(JSON.parse(line), { asAt }))
      .flatMap(({ ref, status, dueOn }) => alter({ ref, status, dueOn }));
    return { text: JSON.stringify({ people }), finish: "stop" };
  };
}
