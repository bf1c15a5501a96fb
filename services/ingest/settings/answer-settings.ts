import { receiverSettings } from "#contract/api/config-schemas.ts";
import { receiverSettingsFromWire, receiverSettingsToWire } from "#contract/api/config-wire.ts";
import { describeIssue } from "#contract/api/describe-issue.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { IngestService, StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { bindChoices } from "../addresses.ts";
import type { SettingsKeeper } from "./settings-keeper.ts";

const { getSettings, changeSettings, listInterfaces } = IngestService.method;
const receiverChange = receiverSettings.partial();

export function answerSettings(bus: Bus, instance: string, keeper: SettingsKeeper): void {
  bus.respond(getSettings, () => receiverSettingsToWire(keeper.current), { instance });
  bus.respond(listInterfaces, () => ({ interfaces: bindChoices() }), { instance });
  bus.respond(
    changeSettings,
    async ({ receiver, stage }, deadline) => {
      // Anyone's program on the bus may ask, and a bad value in the file would make all of it unreadable.
      const given = receiver ? receiverSettingsFromWire(receiver) : {};
      const { data, error } = receiverChange.safeParse(given);
      if (error) throw new RequestFailure(400, describeIssue(error.issues[0], given));
      await keeper.change(data, stage && (() => bus.request(StateService.method.changeSettings, stage)), deadline);
      return receiverSettingsToWire(keeper.current);
    },
    { instance },
  );
}
