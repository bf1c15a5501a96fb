import { defaultExclude, defineConfig } from "vitest/config";

/** Tests that compute hundreds of whole flights. They would double the time of `npm run test:unit`. */
const FLIGHTS = ["**/{bad-links,bake-recording,check-curves,check-recording,demo-show,live-checks}.test.ts"];

const inProcess = { setupFiles: ["test/kit/seed.ts"], testTimeout: 30_000, maxWorkers: 2 };
const wholeSystem = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // Files share a process and its modules, so a `vi.mock` would leak. Pass a fake in, or spy.
    isolate: false,
    restoreMocks: true,
    unstubGlobals: true,
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{bench,cli,client,infra,lib,proto,services,viewer}/**/*.test.ts"],
          exclude: [...defaultExclude, ...FLIGHTS],
          ...inProcess,
        },
      },
      { extends: true, test: { name: "flights", include: FLIGHTS, ...inProcess } },
      {
        extends: true,
        // Drawing in software fills a core, and a third browser would starve the services into their time-outs.
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
          ...wholeSystem,
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
      {
        extends: true,
        // These wait much of the time, on real clocks and other processes, so three fit on two cores.
        test: {
          name: "system",
          include: ["test/system/**/*.test.ts"],
          ...wholeSystem,
          maxWorkers: 3,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
