import { join } from "node:path";
import { NPM_FLAGS, run, testInstall, useSourceCopy } from "#kit/install.ts";

const copy = useSourceCopy();

testInstall(copy, async () => {
  const { stdout } = await run(copy.source, "npm", "pack", ...NPM_FLAGS);
  return join(copy.source, stdout.trim().replace(/.*\n/s, ""));
});
