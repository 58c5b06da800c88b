// decide() behind an HTTP route. Run it with: node examples/http-route/server.mjs
import { createServer } from "node:http";
import {
  decide,
  explain,
  IAR1,
  illustrativeNotice,
  isIsoDate,
  isOnWorklist,
  needsOwnerReview,
} from "@attest/rulebook";
import { holdings, people, returns, rosterEvents } from "./rows.mjs";

function attesterOf(person) {
  const theirs = (rows) => rows.filter((row) => row.person_id === person.id);
  return {
    ref: String(person.id),
    role: person.role,
    cycleOpenedOn: person.cycle_opened_on,
    returns: theirs(returns).map((row) => ({
      filedOn: row.filed_on,
      coversTo: row.covers_to,
      declared: row.declared,
    })),
    holdings: theirs(holdings).map((row) => ({
      relationship: row.relationship,
      disposedOn: row.disposed_on,
    })),
    rosterEvents: theirs(rosterEvents).map((row) => ({
      kind: row.kind,
      on: row.happened_on,
      until: row.until,
    })),
  };
}

function rowOf(decision) {
  const { summary, nextStep } = explain(decision);
  return { ref: decision.ref, status: decision.status, dueOn: decision.dueOn, summary, nextStep };
}

function worklist(asAt) {
  const decisions = people.map((person) => decide(attesterOf(person), { asAt }));
  return {
    notice: illustrativeNotice(IAR1),
    worklist: decisions.filter(({ status }) => isOnWorklist(status)).map(rowOf),
    // Somebody who is not on the worklist may still be an unknown, and an unknown is never a pass.
    forOwner: decisions.filter((decision) => needsOwnerReview([decision])).map(rowOf),
  };
}

function answer(url) {
  const [path, query] = url.split("?");
  const asAt = new URLSearchParams(query).get("asAt");
  if (path !== "/worklist") return [404, { error: "The only route is /worklist." }];
  if (!isIsoDate(asAt)) return [400, { error: "Give the day of the check, as ?asAt=2026-06-30." }];
  return [200, worklist(asAt)];
}

const server = createServer((request, response) => {
  const [status, body] = answer(request.url);
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body, null, 2));
});

server.listen(Number(process.env.PORT ?? 8803), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}/worklist?asAt=2026-06-30`);
});
