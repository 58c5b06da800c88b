import { attestExtract } from "./program.js";

attestExtract(process.argv.slice(2), process).then((exitCode) => {
  process.exitCode = exitCode;
});
