// The check that follows from the firm and the day.
import type { IsoDate } from "@attest/rulebook";
import {
  type AsyncComputedFn,
  type AsyncComputedSignal,
  asyncComputed,
  computed,
  effect,
  signal,
  useAsyncComputed,
  useSignalEffect,
} from "@preact/signals";
import { crash, engine } from "../engine.js";
import { fullName, inUse } from "../firm/firm.js";
import type { CheckRequest } from "../worker/check.js";
import { opening, today } from "./files.js";
import { firm } from "./firm.js";

/** `null` while the day of the latest download, or each register's own, is used. */
export const asAt = signal<IsoDate | null>(null);
/** How many days ahead somebody counts as coming due. */
export const dueWithin = signal(14);

/** A folder's files stay together, as the command lists them. They would not if a slash sorted among the letters. */
const sortKey = (path: string) => path.replaceAll("/", "\0");

export const request = computed(
  (): CheckRequest => ({
    files: inUse(firm.value)
      .map(({ data: _, ...file }) => ({ ...file, path: fullName(firm.value, file) }))
      .sort((a, b) => (sortKey(a.path) < sortKey(b.path) ? -1 : 1)),
    asAt: asAt.value ?? undefined,
    today: today(),
    dueWithin: dueWithin.value,
  }),
);

/** The latest check. While another runs, it is still the one before. */
export const overview = asyncComputed(() => engine.check(request.value));

export const isBusy = computed(() => opening.value > 0 || overview.pending.value);

function crashOnFailure({ failed, error }: AsyncComputedSignal<unknown>): void {
  if (failed.value) crash.value = String(error.value);
}

effect(() => crashOnFailure(overview));

/** Asks the worker, and asks again when a signal that was read on the way changes. */
export function useAsking<Answer>(ask: AsyncComputedFn<Answer>): AsyncComputedSignal<Answer> {
  const answer = useAsyncComputed(ask, { throwOnError: false });
  useSignalEffect(() => crashOnFailure(answer));
  return answer;
}

/** What the worker says of the latest check. */
export function useAnswer<Answer>(ask: () => Promise<Answer>): Answer | undefined {
  return useAsking(() => overview.value && ask()).value;
}
