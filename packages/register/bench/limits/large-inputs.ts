import { truncateSync, writeFileSync } from "node:fs";
import { constants, deflateRawSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { asCsv, asText, type Case, file, lines } from "./case.js";

const MIB = 2 ** 20;

const day = (index: number) => new Date(Date.UTC(2026, 0, 5 - (index % 40_000))).toISOString().slice(0, 10);
const textReturn = (ref: string, on: string, declared: string) =>
  `${ref}   filed ${on}   covering the period to 2026-01-10   declared: ${declared}`;
const csvReturn = (ref: string, on: string, declared: string) => `${ref},${on},2026-01-10,${declared}`;

/** A workbook that unpacks to 1 GiB of spaces, and declares this size. */
function bomb(declared: number): Uint8Array {
  const mebibyte = deflateRawSync(Buffer.alloc(MIB, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(1024).fill(mebibyte), deflateRawSync("")]);
  const zip = Buffer.from(
    zipSync({ "[Content_Types].xml": strToU8("<Types/>"), "xl/workbook.xml": packed }, { level: 0 }),
  );
  const entry = zip.lastIndexOf("PK\x01\x02");
  zip.writeUInt16LE(8, entry + 10);
  zip.writeUInt32LE(declared, entry + 24);
  return zip;
}

const BUSY = "one person with 100,000 returns and as many holdings";
const STRANGERS = "100,000 returns from people not on a roster of 10,000";
const STOPS = `a${".".repeat(60_000)}b`;

export const LARGE_INPUTS: Case[] = [
  file(BUSY, "txt", '"contradicted"', () =>
    asText({
      returns: lines(100_000, (n) => textReturn("P-1", day(n), `fund ${n}`)),
      holdings: lines(100_000, (n) => `P-1   fund ${n} -- disposed ${day(n + 1)}`),
    }),
  ),
  file(BUSY, "csv", '"contradicted"', () =>
    asCsv(
      lines(100_000, (n) => csvReturn("P-1", day(n), `fund ${n}`)),
      lines(100_000, (n) => `P-1,,,,fund ${n},${day(n + 1)}`),
    ),
  ),
  file(STRANGERS, "txt", '"unknown_person"', () =>
    asText({
      roster: lines(9_999, (n) => `P-${n + 2}   senior_manager`),
      returns: lines(100_000, (n) => textReturn(`Q-${n}`, day(0), "none")),
    }),
  ),
  file(STRANGERS, "csv", '"unknown_person"', () =>
    asCsv(
      lines(9_999, (n) => `P-${n + 2},,,,,,senior_manager`),
      lines(100_000, (n) => csvReturn(`Q-${n}`, day(0), "none")),
    ),
  ),
  file("a line of 60,000 full stops", "txt", '"people"', () =>
    asText({ returns: textReturn("P-1", day(0), STOPS), holdings: `P-1   ${STOPS} -- current\n${STOPS}` }),
  ),
  file("a line of 60,000 full stops", "csv", '"people"', () =>
    asCsv(csvReturn("P-1", day(0), STOPS), `P-1,,,,${STOPS}`, `P-1,${STOPS}`, STOPS),
  ),
  file("a line over 64 KiB", "txt", '"too_large"', () => asText({ returns: STOPS + STOPS })),
  file("a line over 64 KiB", "csv", '"too_large"', () => asCsv(STOPS + STOPS)),
  {
    name: "a file over 128 MiB",
    extension: "txt",
    expected: '"too_large"',
    write(path) {
      writeFileSync(path, asText({}));
      truncateSync(path, 128 * MIB + 1);
    },
  },
  file("a workbook of 1 GiB unpacked", "xlsx", '"too_large"', () => bomb(1024 * MIB)),
  file("a workbook of 1 GiB that declares 2 MiB", "xlsx", '"too_large"', () => bomb(2 * MIB)),
];
