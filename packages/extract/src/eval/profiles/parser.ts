import { readRegisters } from "@attest/register/files";
import { assessLabelled, readingOf } from "./assessed.js";
import type { Profile } from "./profile.js";

export const parser: Profile = async (file, options) =>
  assessLabelled(file, await readRegisters(file.bytes, options), options).map(readingOf);
