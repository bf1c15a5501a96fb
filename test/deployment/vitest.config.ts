import { defineConfig } from "vitest/config";

// Apart from `npm test`, since it installs every dependency afresh.
export default defineConfig({
  test: {
    include: ["test/deployment/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 600_000,
    fileParallelism: false,
    reporters: ["verbose"],
  },
});
