import { STATUS_LABELS, STATUSES } from "@attest/register/report";
import { isOnWorklist } from "@attest/rulebook";
import { byId, element, fill } from "../dom.js";
import { ask } from "../engine.js";
import { latestOnly } from "../latest.js";
import type { Filter, Overview, PeopleQuery, PersonRow } from "../worker/people.js";
import { pager } from "./pager.js";
import { badge, chasingCaution, figures, hint, prose } from "./parts.js";
import { showPerson } from "./person.js";

const query: PeopleQuery = { filter: "everyone", search: "", page: 0 };
const card = byId("people");

function row(person: PersonRow): HTMLElement {
  const onclick = async () => {
    // While a check runs, the rows are those of the one before, and their numbers mean somebody else.
    if (byId("results").ariaBusy === "true") return;
    const detail = await ask("person", person.id);
    if (detail) showPerson(detail);
  };
  const hasStep = isOnWorklist(person.status) || person.status === "not_determinable";
  return element(
    "tr",
    {},
    element(
      "th",
      { scope: "row" },
      element("button", { type: "button", ariaHasPopup: "dialog", onclick }, person.ref),
      hint(person.role),
    ),
    element("td", {}, person.engagementRef, hint(person.isModelRead && "read by a model")),
    element("td", { className: "standing" }, badge(person.status)),
    element("td", { className: "due" }, person.dueOn),
    element(
      "td",
      { className: "why" },
      prose(person.summary),
      hint(hasStep && prose(person.nextStep)),
      chasingCaution(person.status, person.hasRegisterErrors),
      person.toReview.map((sentence) => hint([element("b", {}, "To review: "), prose(sentence)])),
    ),
  );
}

const showPosition = pager(byId("people-pager"), async (page) => {
  await narrow({ page });
  card.scrollIntoView();
  byId("people-rows").querySelector("button")?.focus({ preventScroll: true });
});

const refresh = latestOnly(
  () => ask("people", query),
  (page) => {
    fill(byId("people-rows"), page.items.map(row));
    showPosition(page);
  },
);

function narrow(change: Partial<PeopleQuery>): Promise<void> {
  Object.assign(query, { page: 0 }, change);
  return refresh();
}

function filterChip(filter: Filter, title: string, count: number): HTMLElement {
  const checked = filter === query.filter;
  const onchange = () => narrow({ filter });
  return element(
    "label",
    {},
    element("input", { type: "radio", name: "filter", className: "unseen", checked, onchange }),
    filter in STATUS_LABELS && element("i", { className: filter }),
    `${title} `,
    element("b", {}, figures(count)),
  );
}

function segment(className: string, count: number): HTMLElement {
  const span = element("span", { className, hidden: count === 0 });
  span.style.flexGrow = String(count);
  return span;
}

const search = byId<HTMLInputElement>("search");
search.oninput = () => narrow({ search: search.value });

export async function showPeople({ people, worklist, peopleToReview, counts }: Overview): Promise<void> {
  await narrow({});
  card.hidden = people === 0;
  fill(
    byId("status-bar"),
    STATUSES.map((status) => segment(status, counts[status])),
  );
  fill(
    byId("filters"),
    element("legend", { className: "unseen" }, "Show"),
    filterChip("everyone", "Everyone", people),
    filterChip("worklist", "Worklist", worklist),
    filterChip("review", "Needs review", peopleToReview),
    STATUSES.map((status) => filterChip(status, STATUS_LABELS[status], counts[status])),
  );
}
