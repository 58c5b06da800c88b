// What stands beside a table's returns, and can be weighed only with the rulebook and the restricted list in hand.
import { type Attester, type DecideOptions, type Decision, decide, type IsoDate } from "@attest/rulebook";
import { entitiesNamedIn } from "@attest/rulebook/internal";
import { shortened } from "../model/characters.js";
import type { DiagnosticLog } from "../model/floods.js";
import { placeName } from "../model/place.js";
import type { FactLine } from "../model/register.js";

/** A stamp in UTC falls on the day before in the far west until 11:00, and on the next in the far east from 10:00. */
const OTHER_DAYS = [
  { days: -1, isAt: (time: string) => time < "11:00" },
  { days: 1, isAt: (time: string) => time >= "10:00" },
];
const DAY_MS = 86_400_000;

/** Equal for decisions in which the same returns count, for the same periods. */
function outcomeOf({ status, findings, cycles = [] }: Decision): string {
  const codes = findings.filter(({ review }) => review).map(({ code }) => code);
  return JSON.stringify([
    status,
    codes,
    cycles.map(({ kind, status, endsOn }) => [kind, status, kind === "period" && endsOn]),
  ]);
}

/** The first return that is stamped in UTC, if the firm's zone could change what somebody's returns come to. */
function dependsOnZone(
  attester: Attester,
  stamped: readonly FactLine[],
  options: DecideOptions,
): FactLine | undefined {
  const outcome = outcomeOf(decide(attester, options));
  const changes = (lines: readonly FactLine[], days: number) => {
    const moved = new Set(lines.map(({ index }) => index));
    const returns = attester.returns.map((filed, at) => {
      const filedOn: IsoDate = moved.has(at)
        ? new Date(Date.parse(filed.filedOn) + days * DAY_MS).toISOString().slice(0, 10)
        : filed.filedOn;
      // What the files hold on the day of the check was filed by then, in any zone.
      return days > 0 && filed.filedOn === options.asAt ? filed : { ...filed, filedOn };
    });
    return lines.length > 0 && outcomeOf(decide({ ...attester, returns }, options)) !== outcome;
  };
  for (const { days, isAt } of OTHER_DAYS) {
    const lines = stamped.filter(({ utcTime }) => isAt(utcTime as string));
    if (changes(lines, days)) return lines.slice(0, 20).find((line) => changes([line], days)) ?? lines[0];
  }
  return undefined;
}

/**
 * Holds whoever has a remark beside a return that names a restricted entity, or a stamp in UTC whose day matters
 * where the firm has given no zone. Each remark is one error, and so are all the stamps.
 */
export function besideReturnsChecker(
  options: DecideOptions,
  log: DiagnosticLog,
): (attester: Attester, lines: readonly FactLine[] | undefined) => Attester {
  const { restricted } = options;
  const named = new Map<string, string | undefined>();
  let isZoneAskedFor = false;
  const entityIn = (remark: string, line: FactLine) => {
    if (!restricted || named.has(remark)) return named.get(remark);
    const [entity] = entitiesNamedIn(remark, restricted);
    named.set(remark, entity);
    const message = `"${shortened(remark)}" stands beside a return, is not read as a declaration, and names ${entity}, which is restricted. If it is an interest, have it declared or recorded as a holding. If not, reword it.`;
    if (entity) log.add({ code: "unreadable_line", severity: "error", message }, line);
    return entity;
  };
  const whyHeld = (attester: Attester, lines: readonly FactLine[]) => {
    const remarked = lines.find((line) => line.remarks?.some((remark) => entityIn(remark, line)));
    if (remarked) return `${placeName(remarked)} names a restricted entity beside a return`;
    const stamped = lines.filter(({ utcTime }) => utcTime);
    const line = stamped.length > 0 && dependsOnZone(attester, stamped, options);
    if (!line) return undefined;
    const message =
      'This return is stamped in UTC, and whether it counts, or for which period, depends on the day that makes it where the firm is. Give the firm\'s time zone. In the layout: give "timeZone", such as "Europe/London", or use --time-zone.';
    if (!isZoneAskedFor) log.add({ code: "invalid_date", severity: "error", message }, line);
    isZoneAskedFor = true;
    return `the day of the return on ${placeName(line)} depends on the firm's time zone`;
  };
  return (attester, lines) => {
    const detail = lines?.some(({ remarks, utcTime }) => remarks || utcTime) && whyHeld(attester, lines);
    return detail
      ? { ...attester, unreadable: [...(attester.unreadable ?? []), { field: "returns", detail }] }
      : attester;
  };
}
