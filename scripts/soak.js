import { build, install } from "./prepare.js";
import { PROGRAMS, requirePrograms } from "./programs.js";
import { runNode } from "./run.js";

install();
requirePrograms([PROGRAMS.nats]);
build();
runNode("dist/bench/soak.js", process.argv.slice(2));
