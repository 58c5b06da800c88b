import { decodeText } from "@attest/register";
import { readWithModel } from "../../extract.js";
import type { ExtractOptions } from "../../options.js";
import type { LabelledFile } from "../corpus.js";
import { type Assessed, assessLabelled, readingOf } from "./assessed.js";
import type { Profile } from "./profile.js";

export async function assessByModel(file: LabelledFile, options: ExtractOptions): Promise<Assessed[]> {
  return assessLabelled(file, await readWithModel(decodeText(file.bytes), options), options);
}

export const model: Profile = async (file, options) => (await assessByModel(file, options)).map(readingOf);
