import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const withSlowVariants = ["test/browser", "test/system"]
  .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith(".test.ts") && /slowVariants|FEW_SCREENS/.test(readFileSync(path, "utf8")));

// Apart from `npm test`, since it installs every dependency afresh.
export default defineConfig({
  test: {
    include: ["test/deployment/*.test.ts", ...withSlowVariants],
    env: { TEST_ALL_VARIANTS: "true" },
    testTimeout: 120_000,
    hookTimeout: 600_000,
    fileParallelism: false,
    reporters: ["verbose"],
  },
});
