import { defineConfig } from "vitest/config";

const wholeSystem = { testTimeout: 60_000, hookTimeout: 60_000, sequence: { groupOrder: 1 } };

export default defineConfig({
  test: {
    // System and browser tests wait much of the time, on real clocks and other processes, so three fit on two cores.
    maxWorkers: 3,
    projects: [
      {
        test: {
          name: "unit",
          include: ["{bench,cli,client,lib,proto,services,viewer}/**/*.test.ts"],
          setupFiles: ["test/kit/seed.ts"],
          testTimeout: 30_000,
          maxWorkers: 2,
          // Files share a process and its modules, so a `vi.mock` would leak. Pass a fake in, or spy.
          isolate: false,
          restoreMocks: true,
          unstubGlobals: true,
          unstubEnvs: true,
        },
      },
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], ...wholeSystem } },
      { test: { name: "system", include: ["test/system/**/*.test.ts"], ...wholeSystem } },
    ],
  },
});
