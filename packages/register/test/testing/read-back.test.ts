import { decodeText } from "@attest/register";
import { checkFile } from "@attest/register/files";
import { registerRecord } from "@attest/register/report";
import { type CorpusOptions, type GeneratedRegister, generateCorpus } from "@attest/register/testing";
import { expect, test } from "vitest";
import { FORMS } from "../../src/testing/messy/forms.js";

const CORPORA = {
  clean: { seed: 1, count: 20 },
  messy: { seed: 2, count: 150, style: "messy" },
  "messy, told that the day is first": { seed: 3, count: 24, style: "messy", dateOrder: "dmy" },
  "messy, told that the month is first": { seed: 4, count: 24, style: "messy", dateOrder: "mdy" },
} satisfies Record<string, CorpusOptions>;

const composed = (value: unknown) => JSON.parse(JSON.stringify(value).normalize());

async function expectLabel({ name, bytes, forms, label }: GeneratedRegister, { dateOrder }: CorpusOptions) {
  const [outcome, ...others] = await checkFile(bytes, { name, dateOrder });
  const attesters = label.attesters.map(({ case: _, facts: __, ...values }) => values);
  const read = outcome?.ok ? [registerRecord(outcome), ...others] : outcome;
  expect(composed(read), `${forms.join("\n")}\n${decodeText(bytes)}`).toEqual([{ ...label, attesters }]);
}

test.each(Object.entries(CORPORA))(
  "the parser's record is the label, value for value: %s",
  async (_, options) => {
    for (const register of generateCorpus(options)) await expectLabel(register, options);
  },
);

test("those corpora use every saved form", () => {
  const used = Object.values(CORPORA).flatMap((options) =>
    generateCorpus(options).flatMap(({ forms }) => forms),
  );
  const all = Object.entries(FORMS).flatMap(([respect, forms]) =>
    Object.keys(forms).map((form) => `${respect}: ${form}`),
  );
  expect(new Set(used)).toEqual(new Set(all));
});

test("the parser calls no prose register checked", async () => {
  for (const { name, bytes } of generateCorpus({ seed: 5, count: 12, style: "prose" })) {
    expect(await checkFile(bytes, { name })).toMatchObject([{ ok: false }]);
  }
});
