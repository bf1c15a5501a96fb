import { build, install } from "./prepare.js";
import { PROGRAMS, requirePrograms } from "./programs.js";
import { fail, runInSpareTime, runTool } from "./run.js";

install();
requirePrograms(Object.values(PROGRAMS));
build();
const checks = ["lint", "typecheck"].map((script) => ({ script, hasPassed: runInSpareTime(script) }));
runTool("vitest", "run", ...process.argv.slice(2));
for (const { script, hasPassed } of checks)
  if (!(await hasPassed)) fail(`npm run ${script} failed. Its findings are above.`);
