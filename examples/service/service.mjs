// What a firm's own service does with attest: it keeps the facts, and every decision with what made it.
import {
  addPeriod,
  decide,
  defineRulebook,
  explain,
  isOnWorklist,
  needsOwnerReview,
  nextChange,
  rulebookHash,
  STATUSES,
  VERSION,
} from "@attest/rulebook";

// This throws at start-up if the policy is wrong, where a failure cannot go unnoticed.
export const POLICY = defineRulebook({
  formatVersion: 1,
  id: "QUARTERLY-1",
  version: "2026.1",
  roles: { analyst: { due: { days: 30 } }, clerk: { exempt: true } },
  grace: { days: 5 },
  recurring: { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2026-01-01" },
});

const TABLES = `
  create type status as enum (${STATUSES.map((status) => `'${status}'`).join(", ")});
  create table people (ref text primary key, facts jsonb not null, decide_again_on date);
  create table decisions (
    id serial primary key,
    ref text not null references people,
    as_at date not null,
    status status not null,
    decision jsonb not null,
    attest_version text not null,
    rulebook_hash text not null
  );
  create view latest as select distinct on (ref) * from decisions order by ref, id desc;`;

/** @param db A PGlite database, which is PostgreSQL inside this process. */
export async function openService(db, rulebook = POLICY) {
  const hash = await rulebookHash(rulebook);
  const { rows } = await db.query("select to_regclass('people') as existing");
  if (!rows[0].existing) await db.exec(TABLES);

  async function record(attester, asAt) {
    const options = { asAt, rulebook };
    const decision = decide(attester, options);
    // nextChange looks two years ahead, so somebody with no change in sight is looked at again in one.
    const again = nextChange(attester, options)?.on ?? addPeriod(asAt, { months: 12 });
    await db.transaction(async (tx) => {
      await tx.query(
        "insert into people values ($1, $2, $3) on conflict (ref) do update set facts = $2, decide_again_on = $3",
        [attester.ref, attester, again],
      );
      await tx.query(
        "insert into decisions (ref, as_at, status, decision, attest_version, rulebook_hash) values ($1, $2, $3, $4, $5, $6)",
        [attester.ref, asAt, decision.status, decision, VERSION, hash],
      );
    });
    return { ...rowOf(decision), decideAgainOn: again };
  }

  /** Decides again only for those whose day has come, or whose decision other rules made. */
  async function nightly(asAt) {
    const { rows } = await db.query(
      `select facts from people join latest using (ref)
       where decide_again_on <= $1 or rulebook_hash <> $2 or attest_version <> $3 order by ref`,
      [asAt, hash, VERSION],
    );
    const decided = [];
    for (const { facts } of rows) decided.push(await record(facts, asAt));
    return decided;
  }

  async function worklist() {
    const { rows } = await db.query("select decision from latest order by ref");
    const decisions = rows.map(({ decision }) => decision);
    return {
      worklist: decisions.filter(isOnWorklist).map(rowOf),
      // Somebody who is not on the worklist may still be an unknown, and an unknown is never a pass.
      forOwner: decisions.filter(needsOwnerReview).map(rowOf),
    };
  }

  /** The decision that stood on a day, in words. It is read from the table, and is not decided again. */
  async function explainAsAt(ref, asAt) {
    const { rows } = await db.query(
      "select * from decisions where ref = $1 and as_at <= $2 order by as_at desc, id desc limit 1",
      [ref, asAt],
    );
    if (rows.length === 0) return null;
    const { decision, attest_version: attestVersion, rulebook_hash: rulebookSha256 } = rows[0];
    const { status, asAt: decidedOn, rulebookVersion } = decision;
    return { status, decidedOn, rulebookVersion, rulebookSha256, attestVersion, ...explain(decision) };
  }

  return { record, nightly, worklist, explainAsAt };
}

function rowOf(decision) {
  const { summary, nextStep } = explain(decision);
  return { ref: decision.ref, status: decision.status, summary, nextStep };
}
