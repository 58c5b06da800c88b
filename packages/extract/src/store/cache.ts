import { createHash, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { type Model, ModelError, type ModelReply, type ModelRequest } from "../model.js";
import { cacheEntrySchema } from "./cache-entry.schema.js";
import { createPrivateFile, makePrivateFolder, unlessTaken } from "./private-files.js";

/** Keys stay in the order in which they were written, and are not sorted. Stored entries depend on that. */
function sha256Of(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

function readEntry(path: string, request: string): ModelReply | null {
  try {
    const entry = JSON.parse(readFileSync(path, "utf8"));
    const isWhole = v.is(cacheEntrySchema(), entry) && entry.sha256 === sha256Of([request, entry.reply]);
    return isWhole ? entry.reply : null;
  } catch {
    return null;
  }
}

/**
 * Replies on disk, a file each, named by a hash of the request and the model. No file is ever changed or
 * removed: beside a damaged `HASH.json`, the next reply is kept as `HASH.1.json`.
 */
export class Cache {
  /** How many requests were answered from it. */
  hits = 0;
  /** The entries that were met and not trusted. */
  readonly damaged = new Set<string>();
  readonly #folder: string;
  readonly #modelId: readonly string[];

  constructor(folder: string, modelId: readonly string[]) {
    this.#folder = folder;
    this.#modelId = modelId;
  }

  /** Answers from the cache where it can, and otherwise from the model, keeping the reply. */
  around(model: Model): Model {
    return async (request) => {
      const key = this.#keyOf(request);
      const { reply } = this.#find(key);
      if (!reply) return this.#keep(key, await model(request));
      this.hits += 1;
      return reply;
    };
  }

  #keyOf({ system, prompt, schema, maxOutputTokens }: ModelRequest): string {
    return sha256Of([this.#modelId, system, prompt, schema, maxOutputTokens]);
  }

  /** The first whole entry, or else the first name that is free. */
  #find(key: string): { path: string; reply: ModelReply | null } {
    for (let attempt = 0; ; attempt += 1) {
      const path = join(this.#folder, attempt === 0 ? `${key}.json` : `${key}.${attempt}.json`);
      if (!existsSync(path)) return { path, reply: null };
      const reply = readEntry(path, key);
      if (reply) return { path, reply };
      this.damaged.add(path);
    }
  }

  /** Gives the reply that a replay will find, which is another's if another process was quicker. */
  #keep(key: string, reply: ModelReply): ModelReply {
    const entry = { formatVersion: 1, request: key, reply, sha256: sha256Of([key, reply]) };
    const draft = join(this.#folder, `.${randomUUID()}.tmp`);
    try {
      makePrivateFolder(this.#folder);
      createPrivateFile(draft, `${JSON.stringify(entry)}\n`);
      const { path, reply: earlier } = this.#find(key);
      // A link appears whole or not at all, and unlike a rename it replaces nothing.
      const isFirst = !earlier && unlessTaken(() => linkSync(draft, path));
      rmSync(draft);
      return isFirst ? reply : (this.#find(key).reply ?? reply);
    } catch (error) {
      throw new ModelError(
        "fatal",
        `The cache cannot be written: ${(error as Error).message}. Check --cache.`,
      );
    }
  }
}
