import type { rigEndpoints } from "#contract/endpoints/rig.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function rigHandlers(bus: Bus): Handlers<typeof rigEndpoints> {
  const control = forwarder(bus, "control");
  return {
    getRig: control("get-rig"),
    getRigState: control("get-rig-state"),
    importRig: control("import-rig"),
    clearRig: control("clear-rig"),
    placeRig: control("place-rig"),
    addFixtures: control("add-fixtures"),
    changeFixture: control("change-fixture"),
    deleteFixtures: control("delete-fixtures"),
    patchFixtureRun: control("patch-fixture-run"),
    replaceProfile: control("replace-profile"),
    deleteProfile: control("delete-profile"),
    getRigFile: control("get-rig-file"),
  };
}
