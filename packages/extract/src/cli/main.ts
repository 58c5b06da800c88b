import { attestExtract } from "./program.js";

// A file that grows too large is then an error with a message. The ledger's lock would have the signal end the run.
process.on("SIGXFSZ", () => {});

attestExtract(process.argv.slice(2), process).then((exitCode) => {
  process.exitCode = exitCode;
});
