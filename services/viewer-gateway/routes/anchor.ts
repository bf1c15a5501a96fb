import type { anchorEndpoints } from "#contract/endpoints/anchor.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { anchorFromWire } from "#contract/wire/status-from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { hundredths } from "./drone-rows.ts";
import type { Handlers } from "./handler.ts";

const { getStatus, setAnchor, anchorAtFirstDrone, anchorAtParkedFleet } = StateService.method;

export function anchorHandlers(bus: Bus): Handlers<typeof anchorEndpoints> {
  return {
    getAnchor: async () => anchorFromWire((await bus.request(getStatus, {})).anchor),
    setAnchor: ({ body }) => bus.request(setAnchor, { ...body, isSet: true }).then(anchorFromWire),
    resetAnchor: () => bus.request(setAnchor, {}).then(anchorFromWire),
    anchorFromFirstDrone: () => bus.request(anchorAtFirstDrone, {}).then(anchorFromWire),
    anchorFromParkedFleet: () => bus.request(anchorAtParkedFleet, {}).then(anchorFromWire),
    async toLocal({ query: { latitude, longitude, altitudeM } }) {
      const { anchor: origin } = await bus.request(getStatus, {});
      if (!origin?.isSet) throw new RequestFailure(409, gatewayMessages.anchorNotSet());
      const projection = new StageProjection(origin);
      const metres = [projection.northM(latitude), projection.eastM(longitude), projection.upM(altitudeM)];
      const [x, y, z] = metres.map((value) => hundredths(value * 100));
      return { positionCm: { x, y, z } };
    },
  };
}
