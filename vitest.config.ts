import { defineConfig } from "vitest/config";

const wholeSystem = { testTimeout: 60_000, hookTimeout: 60_000, fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["{bench,cli,client,lib,services,viewer}/**/*.test.ts"],
          setupFiles: ["test/kit/seed.ts"],
          testTimeout: 30_000,
        },
      },
      { test: { name: "system", include: ["test/system/**/*.test.ts"], ...wholeSystem } },
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], ...wholeSystem } },
    ],
  },
});
