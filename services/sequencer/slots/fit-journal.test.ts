import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { UNPLACED } from "#model/shows/placement.ts";
import { DataFolder } from "#runtime/storage/data-folder.ts";
import { FitJournal } from "./fit-journal.ts";

const BEFORE = { placement: UNPLACED, slots: [{ slot: 1, aircraftId: 7 }] };
const FITTED = { placement: { ...UNPLACED, bearingDeg: 37 }, slots: [{ slot: 1, aircraftId: 9 }] };

async function stored() {
  const path = await mkdtemp(join(tmpdir(), "swarmstage-"));
  onTestFinished(() => rm(path, { recursive: true }));
  const show = { ...BEFORE };
  const open = (faults = {}) =>
    FitJournal.open(new DataFolder(path, { report() {} }), {
      placementOf: () => show.placement,
      place: async (_, { placement, revision }) => {
        show.placement = placement;
        return revision + 1;
      },
      slotsOf: async () => show.slots,
      setSlots: async (_, slots) => Object.assign(show, { slots }),
      ...faults,
    });
  const apply = async (faults) =>
    (await open(faults)).apply("a", { placement: UNPLACED, revision: 1 }, FITTED.placement, FITTED.slots);
  return { show, open, apply };
}

test.each([
  ["place", BEFORE],
  ["setSlots", FITTED],
])("a crash at %s leaves a placement with its own slots", async (step, expected) => {
  const { show, open, apply } = await stored();
  await new Promise((crash) => void apply({ [step]: () => new Promise(() => crash(step)) }));
  await open();
  expect(show).toEqual(expected);
});

test("slots that cannot be saved put the placement back, for good", async () => {
  const { show, open, apply } = await stored();
  await expect(apply({ setSlots: () => Promise.reject(new Error("full")) })).rejects.toThrow("full");
  await open();
  expect(show).toEqual(BEFORE);
});
