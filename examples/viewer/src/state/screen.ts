import { signal } from "@preact/signals";

/** With a path, that rulebook is changed. Without one, another is begun. */
export type Screen = { name: "results" } | { name: "columns" } | { name: "rulebook"; path?: string };

export const RESULTS: Screen = { name: "results" };

export const screen = signal<Screen>(RESULTS);

export function showResults(): void {
  screen.value = RESULTS;
}

export function editColumns(): void {
  screen.value = { name: "columns" };
}

export function editRulebook(path?: string): void {
  screen.value = { name: "rulebook", path };
}
