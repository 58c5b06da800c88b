// The page's line to the worker. Reading, deciding and writing reports happen there, so the page never stalls.
import { signal } from "@preact/signals";
import { wrap } from "comlink";
import type { Engine } from "./worker/main.js";
import EngineWorker from "./worker/main.ts?worker&inline";

const worker = new EngineWorker();

export const engine = wrap<Engine>(worker);

/** What went wrong, once something has that the page cannot recover from. */
export const crash = signal<string | null>(null);

worker.addEventListener("error", ({ message }) => {
  crash.value = message || "The checker could not be started.";
});
addEventListener("unhandledrejection", ({ reason }) => {
  crash.value = String(reason);
});
