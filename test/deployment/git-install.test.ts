import { lstatSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { INSTALL_MS, NPM_FLAGS, run, testInstall, useSourceCopy } from "#kit/install.ts";

const copy = useSourceCopy();
const gitUrl = () => `git+${pathToFileURL(copy.source)}`;

testInstall(copy, async () => gitUrl());

test(
  "a global install from a git URL, which npm cannot do, names the way that works",
  async () => {
    const prefix = join(copy.scratch, "global");
    const install = run(copy.scratch, "npm", "install", "--global", "--prefix", prefix, ...NPM_FLAGS, gitUrl());
    await expect(install).rejects.toThrow(/Make a tarball with `npm pack GIT_URL`/);
    expect(lstatSync(join(prefix, "lib/node_modules/swarmstage"), { throwIfNoEntry: false })).toBeUndefined();
  },
  INSTALL_MS,
);
