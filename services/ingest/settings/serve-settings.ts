import { receiverSettings } from "#contract/api/config-schemas.ts";
import { issueFailure } from "#contract/api/validation-issues.ts";
import { receiverSettingsFromWire, receiverSettingsToWire } from "#contract/wire/receiver-settings.ts";
import { IngestService, StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { bindChoices } from "../network/addresses.ts";
import type { SettingsManager } from "./settings-manager.ts";

const { getSettings, changeSettings, listInterfaces } = IngestService.method;
const receiverChange = receiverSettings.partial();

export function serveSettings(bus: Bus, instance: string, manager: SettingsManager): void {
  bus.respond(getSettings, () => receiverSettingsToWire(manager.current), { instance });
  bus.respond(listInterfaces, () => ({ interfaces: bindChoices() }), { instance });
  bus.respond(
    changeSettings,
    async ({ receiver, stage }, deadline) => {
      // Anyone's program on the bus may ask, and a bad value in the file would make all of it unreadable.
      const given = receiver ? receiverSettingsFromWire(receiver) : {};
      const { data, error } = receiverChange.safeParse(given);
      if (error) throw issueFailure(error.issues[0], given);
      await manager.change(data, stage && (() => bus.request(StateService.method.changeSettings, stage)), deadline);
      return receiverSettingsToWire(manager.current);
    },
    { instance },
  );
}
