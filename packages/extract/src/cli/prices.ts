import { CommandError, readJsonFile } from "@attest/register/node";
import * as v from "valibot";
import type { Price } from "../calls/cost.js";
import { pricesSchema } from "./prices.schema.js";

export interface Tariff {
  currency: string;
  price: Price;
}

export async function loadTariff(path: string, model: string): Promise<Tariff> {
  const result = v.safeParse(pricesSchema(), await readJsonFile(path, "price file"));
  if (!result.success) {
    throw new CommandError(`The price file ${path} is not as it should be.`, [
      ...result.issues.map((issue) => `${v.getDotPath(issue) ?? "The file"}: ${issue.message}`),
      'For example: { "formatVersion": 1, "currency": "USD", "perMillionTokens": { "my-model": { "input": 1, "output": 5 } } }',
    ]);
  }
  const { currency, perMillionTokens } = result.output;
  const price = new Map(Object.entries(perMillionTokens)).get(model);
  if (price) return { currency, price };
  throw new CommandError(
    `The price file ${path} has no price for "${model}". Add it under perMillionTokens.`,
  );
}
