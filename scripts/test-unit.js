import { install } from "./prepare.js";
import { runTool } from "./run.js";

install();
runTool("@bufbuild/buf", "generate");
runTool("vitest", "run", "--project", "unit", ...process.argv.slice(2));
