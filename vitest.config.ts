import { defineConfig } from "vitest/config";

const wholeSystem = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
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
      // One at a time, since Chromium draws in software and takes every core.
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], fileParallelism: false, ...wholeSystem } },
    ],
  },
});
