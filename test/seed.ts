import fc from "fast-check";

// Every property draws the same cases on every run. Set SEED to explore others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20260101) });
