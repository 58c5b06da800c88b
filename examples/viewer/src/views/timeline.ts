import { type Content, element } from "../dom.js";
import type { TimelineEvent } from "../worker/events.js";

/** The events to scale, with the time to file and the grace as bands. The list beneath says the same in words. */
function track(events: readonly TimelineEvent[]): HTMLElement {
  const times = events.map(({ on }) => Date.parse(on));
  const first = Math.min(...times);
  const length = Math.max(...times) - first || 1;
  const percent = ({ on }: TimelineEvent) => (100 * (Date.parse(on) - first)) / length;

  const placed = (className: string, from: TimelineEvent, to?: TimelineEvent) => {
    const span = element("span", { className });
    span.style.left = `${percent(from)}%`;
    if (to) span.style.width = `${percent(to) - percent(from)}%`;
    return span;
  };
  const [opened, due, grace] = ["opened", "due", "grace"].map((wanted) =>
    events.find(({ kind }) => kind === wanted),
  );
  return element(
    "div",
    { className: "track", ariaHidden: "true" },
    opened && due && placed("span", opened, due),
    due && grace && placed("span grace", due, grace),
    events.map((event) => placed(`mark ${event.kind}`, event)),
  );
}

export function timeline(events: readonly TimelineEvent[]): Content {
  const items = events.map(({ on, kind, words }) =>
    element(
      "li",
      {},
      element("span", { className: `mark ${kind}` }),
      element("time", {}, on),
      element("span", {}, ` ${words}`),
    ),
  );
  return [track(events), element("ol", { className: "events" }, items)];
}
