import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Facts } from "./scripted-model.js";

export const example = (path: string) =>
  fileURLToPath(new URL(`../../../../examples/${path}`, import.meta.url));

export const EMAIL = readFileSync(example("prose/email.txt"), "utf8");

/** A right reading of the e-mail, fresh for a test to spoil. */
export function emailFacts(): Required<Facts> {
  const { dismissed: _, ...facts } = JSON.parse(readFileSync(example("own-model/reply.json"), "utf8"));
  return facts;
}

export const EMAIL_STATUSES = {
  "Imogen Okafor": "satisfied",
  "Tomas Lindqvist": "contradicted",
  "Priya Raman": "missing",
  "Callum Reid": "not_required",
};
