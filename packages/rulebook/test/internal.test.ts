import { createHash } from "node:crypto";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import manifest from "../package.json";
import { defineRestricted, IAR1, rulebookHash, VERSION } from "../src/index.js";
import { counted, entitiesNamedIn, groupBy, readShape, sha256, sortedJson } from "../src/internal/index.js";
import { unknownKeyFix } from "../src/shape.js";

describe("what ties a decision to its maker", () => {
  it("gives the package's version", () => {
    expect(VERSION).toBe(manifest.version);
  });

  it("hashes IAR-1 as the reports of every release do, whatever the order of its keys", async () => {
    const hash = "1ca6d9e2e9804a1224f0d9d5350dd69dbd11c55469339db891c4c086b3c4be14";
    const reversed = Object.fromEntries(Object.entries({ ...IAR1, $schema: "rulebook.json" }).reverse());
    expect(await rulebookHash(IAR1)).toBe(hash);
    expect(await rulebookHash(reversed)).toBe(hash);
  });

  it("sorts keys as text, and leaves out what JSON does", () => {
    const value = { b: [undefined, { z: null, y: undefined }], 10: "é", 9: true };
    expect(sortedJson(value)).toBe('{"10":"é","9":true,"b":[null,{"z":null}]}');
  });

  it("hashes text, bytes and shared memory alike", async () => {
    const shared = new Uint8Array(new SharedArrayBuffer(2));
    shared.set([0xc3, 0xa9]);
    const hashes = await Promise.all(["é", Uint8Array.from(shared), shared].map(sha256));
    expect(new Set(hashes)).toEqual(new Set([createHash("sha256").update("é").digest("hex")]));
  });
});

describe("the shared plumbing", () => {
  it("suggests a key only if it is like the one given", () => {
    const known = ["$schema", "grace", "roles"];
    expect(unknownKeyFix("Rules", known)).toBe(
      'is not a known key: remove it, or write "roles" if that is meant',
    );
    expect(unknownKeyFix("xyz", known)).toBe(
      "is not a known key: remove it. The keys here are grace and roles",
    );
  });

  it("gives a value that has its shape, or each problem with its path", () => {
    const schema = v.object({ rows: v.array(v.object({ id: v.string() })) });
    expect(readShape(schema, { rows: [{ id: "a", more: 1 }] })).toEqual({
      ok: true,
      value: { rows: [{ id: "a" }] },
    });
    expect(readShape(schema, { rows: [{}, { id: 1 }] })).toMatchObject({
      ok: false,
      problems: [
        { path: "rows[0].id", message: "is missing" },
        { path: "rows[1].id", message: "must be string" },
      ],
    });
  });

  it("counts and groups", () => {
    expect([counted(1, "row"), counted(1_234_567, "row"), counted(0, "person", "people")]).toEqual([
      "1 row",
      "1,234,567 rows",
      "0 people",
    ]);
    expect([...groupBy(["ab", "c", "ad"], (word) => word[0])]).toEqual([
      ["a", ["ab", "ad"]],
      ["c", ["c"]],
    ]);
  });
});

it("lists the restricted entities that a text names", () => {
  const restricted = defineRestricted([{ name: "Corvane plc" }, { name: "Zeltro Ltd" }]);
  expect(entitiesNamedIn("Corvane shares", restricted)).toEqual(["Corvane plc"]);
});
