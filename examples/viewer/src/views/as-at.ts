import { byId, fill } from "../dom.js";

const input = byId<HTMLInputElement>("as-at");
let asAt: string | undefined;

/** Absent while each register's own date is used. A date that is half typed is `""`, and is refused. */
export function chosenAsAt(): string | undefined {
  return asAt;
}

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function watchAsAt(onChange: () => void): void {
  const choose = (day: string | undefined) => {
    asAt = day;
    input.value = day ?? "";
    onChange();
  };
  input.oninput = () => {
    asAt = input.value || input.validity.badInput ? input.value : undefined;
    onChange();
  };
  byId("as-at-today").onclick = () => choose(today());
  byId("as-at-own").onclick = () => choose(undefined);
  showAsAt([]);
}

/** Shows the registers' own date where they share one, so that it can be moved from there. */
export function showAsAt(days: readonly string[]): void {
  const isOwn = asAt === undefined;
  if (isOwn) input.value = (days.length === 1 && days[0]) || "";
  fill(
    byId("as-at-hint"),
    isOwn ? "Each register's own date is used." : "This date is used for every register.",
  );
}
