import { attest } from "./program.js";

attest(process.argv.slice(2), process).then((exitCode) => {
  process.exitCode = exitCode;
});
