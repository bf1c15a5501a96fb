import { build, install } from "./prepare.js";
import { NAMESPACE_PROGRAMS, PROGRAMS, requirePrograms } from "./programs.js";
import { runNode } from "./run.js";

install();
requirePrograms([PROGRAMS.nats, PROGRAMS.chromium, ...(process.argv.includes("standby") ? NAMESPACE_PROGRAMS : [])]);
build();
runNode("dist/bench/main.js", process.argv.slice(2));
