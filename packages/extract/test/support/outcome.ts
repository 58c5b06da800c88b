import { type ExtractOptions, extractRegister } from "@attest/extract";
import { assess, type Register } from "@attest/register";
import { type Facts, knowing, scriptedModel } from "./scripted-model.js";

export function outcomeOf(register: Register) {
  const result = assess(register, { asAt: "2026-06-30" });
  if (!result.ok) throw new Error(result.diagnostics[0]?.message);
  return {
    register,
    statuses: Object.fromEntries(result.decisions.map(({ ref, status }) => [ref, status])),
    errors: result.diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ code, line }) => `${code} ${line}`),
    needsOwnerReview: result.needsOwnerReview,
  };
}

/** What comes of a text when the model gives these facts, and dismisses every other line. */
export async function readAs(text: string, facts: Facts, options: ExtractOptions = {}) {
  const result = await extractRegister(text, {
    model: scriptedModel(knowing(facts)),
    send: true,
    ...options,
  });
  if (!result.ok) throw new Error(result.diagnostics[0]?.message);
  return outcomeOf(result.register);
}
