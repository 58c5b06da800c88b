import { STATUS_LABELS, STATUSES } from "@attest/register/report";
import { inFigures } from "@attest/rulebook/internal";
import { useSignal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { engine } from "../engine.js";
import { overview, useAnswer } from "../state/check.js";
import type { Group, ListedPerson, PeopleQuery, PersonKey } from "../worker/people.js";
import { Select } from "./controls.js";
import { hasTyping } from "./matters.js";
import { Badge, Button, Hint, Pager, Prose, Said, Table } from "./parts.js";
import { Person } from "./person.js";
import { asTheFormAsks } from "./rulebook/words.js";

const GROUPS: [Group, string][] = [
  ["everyone", "Everyone"],
  ["toChase", "To chase"],
  ["comingDue", "Coming due"],
  ["notDecided", "Not decided"],
  ["forReview", "For review"],
];

function Row({ person, onOpen }: { person: ListedPerson; onOpen: () => void }) {
  const { key, name, role, register, standing, dueOn } = person;
  return (
    <tr>
      <th scope="row">
        <Button look="link" onClick={onOpen}>
          {name ?? key.ref}
        </Button>
        <p class="hint">{[name && key.ref, role, ...register].filter(Boolean).join(" · ")}</p>
      </th>
      <td>
        <Badge tone={standing} />
        {dueOn && (
          <Hint>
            Due <time>{dueOn}</time>
          </Hint>
        )}
      </td>
      <td>
        <Prose text={asTheFormAsks(person.why)} />
        <div class="hint">
          <Said label="Next" text={person.next} />
          <Said label="Owed" text={person.owed} />
          <Said label="Coming due" text={person.comingDue} />
          <Said label="Take care" text={person.cautions.join(" ")} />
          <Said label="Unfinished" text={hasTyping(key) ? "What you typed here is not recorded yet." : ""} />
        </div>
      </td>
    </tr>
  );
}

export function People() {
  const query = useSignal<PeopleQuery>({ group: "everyone", status: "", search: "", page: 0 });
  const [opened, setOpened] = useState<{ key: PersonKey; at: number }>();
  const card = useRef<HTMLElement>(null);
  const listing = useAnswer(() => engine.people(query.value));
  if (!listing) return null;

  const { group, status, search } = query.value;
  const narrow = (change: Partial<PeopleQuery>) => {
    query.value = { ...query.value, page: 0, ...change };
  };
  const turnAndGoUp = (page: number) => {
    narrow({ page });
    card.current?.focus();
    card.current?.scrollIntoView();
  };
  // Whoever was opened may have left the list since, and then the focus goes to whoever has taken their place.
  const close = () => {
    const names = card.current?.querySelectorAll<HTMLElement>(":scope > table th button") ?? [];
    const isListed = listing.page.items.some(({ key }) => key.ref === opened?.key.ref);
    const next = names[Math.min(opened?.at ?? 0, names.length - 1)];
    setOpened(undefined);
    if (!isListed) requestAnimationFrame(() => next?.focus());
  };
  const statuses = STATUSES.map(
    (each) => [each, `${STATUS_LABELS[each]} (${inFigures(listing.statuses[each])})`] as const,
  );
  return (
    <section id="people" ref={card} class="card stack" aria-label="People" tabIndex={-1}>
      <fieldset class="fields groups" aria-label="Show">
        {GROUPS.map(([each, title]) => (
          <label key={each} class={listing.groups[each] > 0 ? `button ${each}` : "button"}>
            <input
              type="radio"
              name="group"
              class="unseen"
              autocomplete="off"
              checked={each === group}
              onChange={() => narrow({ group: each, status: "" })}
            />
            <b>{inFigures(listing.groups[each])}</b> {title}
          </label>
        ))}
      </fieldset>
      <Hint>
        {(overview.value?.registers ?? 0) > 1 &&
          "These count rows. Somebody on several registers, or under several rulebooks, has a row for each."}
      </Hint>
      <div class="row">
        <input
          type="search"
          autocomplete="off"
          aria-label="Search by person, role or engagement"
          placeholder="Search by person, role or engagement"
          value={search}
          onInput={({ currentTarget }) => narrow({ search: currentTarget.value })}
        />
        <Select
          label="Status"
          value={status}
          choices={[["", "Any status"], ...statuses]}
          onChange={(to) => narrow({ status: to })}
        />
        <Pager page={listing.page} onTurn={(page) => narrow({ page })} />
      </div>
      {listing.page.total > 0 && (
        <Table label="People" heads={["Person", "Status", "Why, and what next"]}>
          {listing.page.items.map((person, at) => (
            <Row
              key={`${person.key.outcome} ${person.key.index}`}
              person={person}
              onOpen={() => setOpened({ key: person.key, at })}
            />
          ))}
        </Table>
      )}
      <p class="hint" role="status">
        {listing.page.total === 0 && (search ? "Nobody matches." : "Nobody is in this list.")}
      </p>
      <Pager page={listing.page} onTurn={turnAndGoUp} />
      {opened && <Person key={opened} personKey={opened.key} onClose={close} />}
    </section>
  );
}
