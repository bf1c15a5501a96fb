import { build, install } from "./prepare.js";
import { NAMESPACE_PROGRAMS, PROGRAMS, requirePrograms } from "./programs.js";
import { runNode } from "./run.js";

const isOfFaults = process.argv[2] === "faults";
install();
requirePrograms([PROGRAMS.nats, ...(isOfFaults ? NAMESPACE_PROGRAMS : [])]);
build();
if (isOfFaults) runNode("dist/bench/fault-soak.js", process.argv.slice(3));
else runNode("dist/bench/soak.js", process.argv.slice(2));
