import { randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@attest/rulebook/internal";
import * as v from "valibot";
import {
  asModelError,
  isRejection,
  type Model,
  ModelError,
  ModelRejection,
  type ModelReply,
  type ModelRequest,
} from "../model.js";
import { cacheEntrySchema } from "./cache-entry.schema.js";
import { cacheRejectionSchema } from "./cache-rejection.schema.js";
import { createPrivateFile, makePrivateFolder, unlessTaken } from "./private-files.js";

/** Keys stay in the order in which they were written, and are not sorted. Stored entries depend on that. */
function hashOf(value: unknown): Promise<string> {
  return sha256(JSON.stringify(value));
}

/** Release 0.1.0 kept a server's error as a reply with no text and no usage. A provider's reply always has usage. */
function isServerError({ text, usage }: ModelReply): boolean {
  return text === "" && usage === undefined;
}

/** What the files of one request hold. */
interface Lookup {
  reply?: ModelReply;
  serverError?: ModelReply;
  /** The file of the reply, or else the first name that is free. */
  path: string;
}

/**
 * Replies on disk, a file each, named by a hash of the request and the model. No reply is ever changed or
 * removed: beside a damaged `HASH.json`, the next reply is kept as `HASH.1.json`.
 *
 * A server's rejection is not a reply, and the request is sent again by the next run. It is noted in
 * `HASH.rejection.json` only so that a replay can take the path that the run took.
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
      const key = await this.#keyOf(request);
      const { reply } = await this.#find(key);
      if (reply) return this.#hit(reply);
      const fresh = await model(request).catch(async (thrown) => {
        const error = asModelError(thrown);
        if (isRejection(error)) await this.#noteRejection(key, error);
        throw error;
      });
      return this.#keep(key, fresh);
    };
  }

  /** Answers each request as it was last answered, with no call. */
  readonly replay: Model = async (request) => {
    const key = await this.#keyOf(request);
    const { reply, serverError } = await this.#find(key);
    if (reply) return this.#hit(reply);
    const rejection = await this.#read(this.#rejectionPath(key), key, cacheRejectionSchema(), "rejection");
    if (rejection) throw this.#hit(new ModelRejection(rejection.reason, rejection.message));
    if (serverError) return this.#hit(serverError);
    const fix = "Replay with the file, model and flags of the first run, or use --send.";
    throw new ModelError("failed", `The cache holds no whole reply to one of the requests. ${fix}`);
  };

  #hit<T>(found: T): T {
    this.hits += 1;
    return found;
  }

  #keyOf({ system, prompt, schema, maxOutputTokens }: ModelRequest): Promise<string> {
    return hashOf([this.#modelId, system, prompt, schema, maxOutputTokens]);
  }

  #rejectionPath(key: string): string {
    return join(this.#folder, `${key}.rejection.json`);
  }

  /** The part of a file that its hash covers, if the file is there and whole. */
  async #read<Entry extends { sha256: string }, Part extends keyof Entry>(
    path: string,
    key: string,
    schema: v.GenericSchema<Entry>,
    part: Part,
  ): Promise<Entry[Part] | undefined> {
    if (!existsSync(path)) return undefined;
    try {
      const entry: unknown = JSON.parse(readFileSync(path, "utf8"));
      if (v.is(schema, entry) && entry.sha256 === (await hashOf([key, entry[part]]))) return entry[part];
    } catch {
      // A file that cannot be read or parsed is damaged too.
    }
    this.damaged.add(path);
    return undefined;
  }

  async #find(key: string): Promise<Lookup> {
    let serverError: ModelReply | undefined;
    for (let attempt = 0; ; attempt += 1) {
      const path = join(this.#folder, attempt === 0 ? `${key}.json` : `${key}.${attempt}.json`);
      if (!existsSync(path)) return { path, serverError };
      const reply = await this.#read(path, key, cacheEntrySchema(), "reply");
      if (reply && !isServerError(reply)) return { path, reply };
      serverError ??= reply;
    }
  }

  /** Gives the reply that a replay will find, which is another's if another process was quicker. */
  async #keep(key: string, reply: ModelReply): Promise<ModelReply> {
    const entry = { formatVersion: 1, request: key, reply, sha256: await hashOf([key, reply]) };
    const { path, reply: earlier } = await this.#find(key);
    if (earlier) return earlier;
    // A link appears whole or not at all, and unlike a rename it replaces nothing.
    const isFirst = this.#write(entry, (draft) => unlessTaken(() => linkSync(draft, path)));
    return isFirst ? reply : ((await this.#find(key)).reply ?? reply);
  }

  async #noteRejection(key: string, { reason, message }: ModelRejection): Promise<void> {
    const rejection = { reason, message };
    const entry = { formatVersion: 1, request: key, rejection, sha256: await hashOf([key, rejection]) };
    this.#write(entry, (draft) => renameSync(draft, this.#rejectionPath(key)));
  }

  /** Writes an entry under a temporary name, for `place` to give it its own. */
  #write<T>(entry: object, place: (draft: string) => T): T {
    const draft = join(this.#folder, `.${randomUUID()}.tmp`);
    try {
      makePrivateFolder(this.#folder);
      createPrivateFile(draft, `${JSON.stringify(entry)}\n`);
      return place(draft);
    } catch (error) {
      throw new ModelError(
        "fatal",
        `The cache cannot be written: ${(error as Error).message}. Check --cache.`,
      );
    } finally {
      if (existsSync(draft)) rmSync(draft);
    }
  }
}
