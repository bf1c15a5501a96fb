import { build, install } from "./prepare.js";
import { PROGRAMS, requirePrograms } from "./programs.js";
import { runNpm, runTool } from "./run.js";

install();
requirePrograms(Object.values(PROGRAMS));
build();
runNpm("run", "--silent", "lint");
runNpm("run", "--silent", "typecheck");
runTool("vitest", "run", ...process.argv.slice(2));
