import type { programmeEndpoints } from "#contract/endpoints/programme.ts";
import { PROGRAMME_SOURCES } from "#contract/limits/api-enums.ts";
import { toStruct } from "#contract/wire/codec.ts";
import { programmeFromWire } from "#contract/wire/programme-from-wire.ts";
import { ProgrammeService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { Handlers } from "./handler.ts";

const { changeProgramme } = ProgrammeService.method;

export function programmeHandlers(bus: Bus): Handlers<typeof programmeEndpoints> {
  return {
    getProgramme: async () => programmeFromWire(await bus.request(changeProgramme, {})),
    async patchProgramme({ body: { source, view } }) {
      const change = { source: source && PROGRAMME_SOURCES.toWire(source), view: view && toStruct(view) };
      return programmeFromWire(await bus.request(changeProgramme, change));
    },
  };
}
