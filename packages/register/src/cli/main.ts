import { setFlagsFromString } from "node:v8";
import { attest } from "./program.js";

// A run is done with each file before it reads the next, but V8 would let the heap grow fourfold before it noticed.
setFlagsFromString("--heap-growing-percent=50");

attest(process.argv.slice(2), process).then((exitCode) => {
  process.exitCode = exitCode;
});
