// The firm that is open. Every change to it is a step that can be undone.
import type { Layout } from "@attest/register";
import { batch, signal } from "@preact/signals";
import { completed, type Firm, NO_FIRM, withLayout } from "../firm/firm.js";
import { type Screen, screen } from "./screen.js";

/** A change, with the firm and the screen that going over it leads to. */
interface Step {
  /** It follows the word "Undo". */
  what: string;
  firm: Firm;
  screen: Screen;
}

export const firm = signal(NO_FIRM);
export const past = signal<readonly Step[]>([]);
export const future = signal<readonly Step[]>([]);
/** What the page has just done, where that is not plain to see. */
export const news = signal<{ tone: "info" | "error"; text: string } | null>(null);

/** The step of the control that is being worked. */
let run: Step | undefined;

export function edit(what: string, change: (firm: Firm) => Firm, from = screen.value): void {
  batch(() => {
    past.value = [...past.value, { what, firm: firm.value, screen: from }];
    future.value = [];
    news.value = null;
    firm.value = completed(change(firm.value));
  });
}

/**
 * An edit by a control that sets a value. Its changes in a row are one step, and each starts from the firm as it
 * was before the first. So a choice that is only passed on the way through a list disturbs nothing.
 */
export function setting(what: string, change: (firm: Firm) => Firm): void {
  const last = past.value.at(-1);
  if (last && last === run && last.what === what && future.value.length === 0) {
    firm.value = completed(change(last.firm));
  } else {
    edit(what, change);
    run = past.value.at(-1);
  }
}

export function setLayout(what: string, change: (layout: Layout) => Layout): void {
  setting(what, (was) => withLayout(was, change));
}

function travel(from: typeof past, to: typeof past, verb: string): void {
  const step = from.value.at(-1);
  if (!step) return;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, { what: step.what, firm: firm.value, screen: screen.value }];
    firm.value = step.firm;
    screen.value = step.screen;
    news.value = { tone: "info", text: `${verb}: ${step.what}.` };
  });
}

export const undo = () => travel(past, future, "Undone");
export const redo = () => travel(future, past, "Redone");
