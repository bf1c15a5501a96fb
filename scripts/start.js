import { build, install } from "./prepare.js";

install();
build();

// In this same process, so that signals reach it.
process.env.SWARMSTAGE_DEMO ??= "true";
process.argv.splice(2, 0, "start");
await import(new URL("../dist/cli/main.js", import.meta.url).href);
