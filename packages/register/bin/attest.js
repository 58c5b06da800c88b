#!/usr/bin/env node
// This folder is CommonJS, which Node starts sooner than ES modules.
require("../dist/cli.cjs");
