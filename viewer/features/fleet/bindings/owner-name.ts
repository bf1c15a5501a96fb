import type { Link } from "#session/link/link.ts";
import { LIVE, type Owner, RECORDING } from "#session/link/owners.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { defineStrings } from "#ui/language/strings.ts";

const strings = defineStrings(
  { live: "Live data", sequencer: "Sequencer", simulator: "Simulator", [RECORDING]: "The recording" },
  { live: "实时数据", sequencer: "序列器", simulator: "仿真器", [RECORDING]: "录制" },
);

/** What drives a drone, as the crew knows it: a show by its name. */
export function ownerName(link: Link, { backend, isShow }: Owner): string {
  const show = isShow && link.loadedShow.value;
  return show ? distinctName(link, show) : backendName(backend);
}

/** Another program's backend keeps the name that it gave itself. */
export function backendName(backend: string): string {
  const builtIn = [LIVE, "sequencer", "simulator", RECORDING] as const;
  const known = builtIn.find((name) => name === backend);
  return known ? strings()[known] : backend;
}
