import { build, install } from "./prepare.js";
import { PROGRAMS, requirePrograms } from "./programs.js";
import { runNode } from "./run.js";

install();
requirePrograms([PROGRAMS.nats, PROGRAMS.chromium]);
build();
runNode("dist/bench/main.js", process.argv.slice(2));
