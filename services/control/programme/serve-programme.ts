import { parseRequest } from "#contract/api/parse-request.ts";
import { type ProgrammeSettings, programmeChange, programmeSettings } from "#contract/api/programme-schemas.ts";
import { PROGRAMME_SOURCES } from "#contract/limits/api-enums.ts";
import { DEFAULT_PROGRAMME } from "#contract/limits/programme.ts";
import { toStruct } from "#contract/wire/codec.ts";
import { Mutex } from "#core/time/mutex.ts";
import { ProgrammeSchema, ProgrammeService } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { StationDirectory } from "../stations/station-directory.ts";
import { DarkScreens, screensAmong } from "./screens.ts";

const FORMAT = 1;

/** Stores and publishes what the programme shows, and reports the screens on which it is dark. */
export async function serveProgramme(context: ServiceContext, stations: StationDirectory): Promise<void> {
  const { bus, data, every, peers, problems } = context;
  const document = await data.open("programme.json", FORMAT, programmeSettings);
  const mutex = new Mutex();
  const darkScreens = new DarkScreens();
  let settings: ProgrammeSettings = document.initial ?? DEFAULT_PROGRAMME;

  const onWire = () => ({ source: PROGRAMME_SOURCES.toWire(settings.source), view: toStruct(settings.view) });
  const publish = (): void => bus.publish(ProgrammeSchema, onWire());
  const screens = () => screensAmong(stations.list(), stations.droppedScreens());

  bus.respond(ProgrammeService.method.changeProgramme, async ({ source, view }, deadline) => {
    if (source || view) {
      const change = parseRequest(programmeChange, { source: source && PROGRAMME_SOURCES.fromWire(source), view });
      await mutex.run(async () => {
        await deadline.confirm();
        const next = { source: change.source ?? settings.source, view: change.view ?? settings.view };
        await document.save(next);
        settings = next;
        publish();
      });
    }
    return { programme: onWire(), screens: screens() };
  });
  every(HEARTBEAT_MS, () => {
    publish();
    problems.report("programmeDark", darkScreens.check(screens()));
  });
  bus.onConnect(publish);
  peers.onNewcomer(publish);
  publish();
}
