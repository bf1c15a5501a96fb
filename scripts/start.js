import { build, install } from "./prepare.js";

install();
build();

// npm runs this through a shell, which dies of a SIGTERM without passing it on.
const parentPid = process.ppid;
setInterval(() => process.ppid === parentPid || process.emit("SIGTERM"), 250).unref();

process.env.SWARMSTAGE_DEMO ??= "true";
process.argv.splice(2, 0, "start");
await import(new URL("../dist/cli/main.js", import.meta.url).href);
