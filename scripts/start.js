// `npm start` checks the samples; `npm start -- ARGS` is `attest ARGS`, run where the user typed it.
if (process.argv.length === 2) process.argv.push("check", "examples/registers");
else process.chdir(process.env.INIT_CWD ?? ".");

await import(new URL("../packages/register/bin/attest.js", import.meta.url).href);

export {};
