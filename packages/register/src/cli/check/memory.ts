// V8 trades memory for speed, which is the wrong trade for a whole firm's registers on a small machine.

/** About 25,000 people. */
const LARGE_FILE_BYTES = 4_000_000;
/** One file of this size needs so much memory that the saving is not worth its time. */
const HUGE_FILE_BYTES = 16 * 2 ** 20;
/** Below this growth, a collection would cost more time than the memory is worth. */
const WORTH_COLLECTING = 64 * 2 ** 20;

const heapUsed = () => process.memoryUsage().heapUsed;

/** Node offers its collector only behind a flag, which takes effect in contexts that are made afterwards. */
async function collect(): Promise<void> {
  (await import("node:v8")).setFlagsFromString("--expose-gc");
  (await import("node:vm")).runInNewContext("globalThis.gc?.()");
}

/** A large file would grow the space for new objects to its limit. Holding it saves 40 MB, for a quarter more time. */
export async function holdHeapSmall(fileSizes: readonly number[]): Promise<void> {
  if (fileSizes.every((size) => size < LARGE_FILE_BYTES)) return;
  if (fileSizes.length === 1 && Number(fileSizes[0]) > HUGE_FILE_BYTES) return;
  (await import("node:v8")).setFlagsFromString("--semi-space-growth-factor=1");
}

/**
 * Returns a function that frees what the files so far have left behind. V8 would wait until the heap was
 * several times what was last in use, so a folder of large files would take the memory of several at once.
 */
export function sweeper(): () => Promise<void> {
  let kept = 0;
  return async () => {
    if (heapUsed() - kept < WORTH_COLLECTING) return;
    await collect();
    kept = heapUsed();
  };
}
