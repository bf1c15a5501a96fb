import { createRequire } from "node:module";

/** The package's version. The package names itself, which holds from the source and from `dist/` alike. */
export const VERSION = (createRequire(import.meta.url)("swarmstage/package.json") as { version: string }).version;
