import type { RulebookData } from "@attest/rulebook";
import { signal } from "@preact/signals";
import type { Held } from "../worker/intake.js";

export type Screen =
  | { name: "results" }
  | { name: "columns" }
  /** With a file, that rulebook is changed. Without one, a first rulebook is made. */
  | { name: "rulebook"; file?: Held; saved?: RulebookData };

export const screen = signal<Screen>({ name: "results" });

export function showResults(): void {
  screen.value = { name: "results" };
}

export function editColumns(): void {
  screen.value = { name: "columns" };
}

export function editRulebook(file?: Held, saved?: RulebookData): void {
  screen.value = { name: "rulebook", file, saved };
}
