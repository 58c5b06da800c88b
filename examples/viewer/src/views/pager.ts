import { element, fill } from "../dom.js";
import type { Page } from "../worker/page.js";
import { figures } from "./parts.js";

/** Makes the buttons once, so that they keep the focus, and gives the function that shows a page. */
export function pager(parent: HTMLElement, turnTo: (page: number) => void): (page: Page<unknown>) => void {
  const position = element("p", { ariaLive: "polite" });
  const previous = element("button", { type: "button" }, "Previous");
  const next = element("button", { type: "button" }, "Next");
  fill(parent, position, previous, next);

  return ({ items, number, offset, total }) => {
    const end = offset + items.length;
    const offer = (button: HTMLElement, isPossible: boolean, page: number) => {
      button.hidden = items.length === total;
      button.ariaDisabled = String(!isPossible);
      button.onclick = () => isPossible && turnTo(page);
    };
    offer(previous, offset > 0, number - 1);
    offer(next, end < total, number + 1);
    fill(
      position,
      total === 0 ? "Nobody matches." : `${figures(offset + 1)} to ${figures(end)} of ${figures(total)}`,
    );
  };
}
