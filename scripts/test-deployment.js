import { build, install } from "./prepare.js";
import { DEPLOYMENT_PROGRAMS, PROGRAMS, requirePrograms, requireWindowsNode } from "./programs.js";
import { fail, runTool } from "./run.js";

if (process.platform !== "linux") fail("This test gives each service a loopback address of its own. Run it on Linux.");
install();
requirePrograms([PROGRAMS.nats, PROGRAMS.chromium, ...DEPLOYMENT_PROGRAMS]);
requireWindowsNode();
build();
runTool("vitest", "run", "--config", "test/deployment/vitest.config.ts", ...process.argv.slice(2));
