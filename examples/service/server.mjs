// The service behind HTTP routes. Run it with: node examples/service/server.mjs
// It has no accounts, and listens only on this machine. Set DATA to a folder to keep the database between runs.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { dayOf, isIsoDate, parseAttester } from "@attest/rulebook";
import { PGlite } from "@electric-sql/pglite";
import { openService } from "./service.mjs";

const FIRMS_TIME_ZONE = "America/New_York";

const service = await openService(new PGlite(process.env.DATA));

const ROUTES = {
  async "POST /people"({ request, asAt }) {
    const body = await json(request).catch(() => undefined);
    if (body === undefined) return [400, { error: "Send the person's facts as JSON." }];
    const parsed = parseAttester(body);
    return parsed.ok
      ? [201, await service.record(parsed.attester, asAt)]
      : [422, { problems: parsed.problems }];
  },
  "POST /nightly": async ({ asAt }) => [200, await service.nightly(asAt)],
  "GET /worklist": async () => [200, await service.worklist()],
  async "GET /explanation"({ query, asAt }) {
    const explanation = await service.explainAsAt(query.get("ref"), asAt);
    return explanation
      ? [200, explanation]
      : [404, { error: `There is no decision for that ref by ${asAt}.` }];
  },
};

async function answer(request) {
  const { pathname, searchParams: query } = new URL(request.url, "http://localhost");
  const route = ROUTES[`${request.method} ${pathname}`];
  if (!route) return [404, { error: `The routes are ${Object.keys(ROUTES).join(", ")}.` }];
  // The rules have no clock. Today is the day that it is at the firm, which may not be the server's.
  const asAt = query.get("asAt") ?? dayOf(new Date(), FIRMS_TIME_ZONE);
  if (!isIsoDate(asAt))
    return [400, { error: "Give the day as ?asAt=2026-06-30, or leave it out for today." }];
  return route({ request, query, asAt });
}

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request).catch((error) => {
    console.error(error);
    return [500, { error: "The request failed. The server's log says why." }];
  });
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body, null, 2));
});

server.listen(Number(process.env.PORT ?? 8804), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}`);
});
