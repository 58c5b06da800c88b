import type { TimelineEvent } from "../worker/events.js";

/** The events to scale, with the time to file and the grace as bands. The list beneath says the same in words. */
function Track({ events }: { events: readonly TimelineEvent[] }) {
  const times = events.map(({ on }) => Date.parse(on));
  const first = Math.min(...times);
  const length = Math.max(...times) - first || 1;
  const percent = ({ on }: TimelineEvent) => (100 * (Date.parse(on) - first)) / length;
  const band = (from: TimelineEvent, to: TimelineEvent) => ({
    left: `${percent(from)}%`,
    width: `${percent(to) - percent(from)}%`,
  });
  const [opened, due, grace] = ["opened", "due", "grace"].map((wanted) =>
    events.find(({ kind }) => kind === wanted),
  );
  return (
    <div class="track" aria-hidden="true">
      {opened && due && <span class="span" style={band(opened, due)} />}
      {due && grace && <span class="span grace" style={band(due, grace)} />}
      {events.map((event) => (
        <span class={`mark ${event.kind}`} style={{ left: `${percent(event)}%` }} />
      ))}
    </div>
  );
}

export function Timeline({ events }: { events: readonly TimelineEvent[] }) {
  // Drawn to scale from a joining of years ago, the cycle would be a dot.
  const from = events.find(({ kind }) => kind === "opened")?.on ?? "";
  return (
    <>
      <Track events={events.filter(({ on }) => on >= from)} />
      <ol class="events">
        {events.map(({ on, kind, words }) => (
          <li>
            <span class={`mark ${kind}`} />
            <time>{on}</time>
            {words}
          </li>
        ))}
      </ol>
    </>
  );
}
