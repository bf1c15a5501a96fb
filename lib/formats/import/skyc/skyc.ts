// Skybrush's compiled show: a ZIP with a `show.json` that refers to its other entries, or that document on its own.

import { quote } from "#contract/api/validation-issues.ts";
import { skycMessages } from "#contract/messages/skyc-import.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { isCompanion } from "#formats/files/entry-names.ts";
import type { Entry, FileSet } from "#formats/files/file-set.ts";
import { leadingMembers } from "#formats/json/json-entry.ts";
import { omitFiles } from "../show-builder/left-out-files.ts";
import type { ShowBuilder, ShowFormat } from "../show-builder/show-format.ts";
import { DroneLimits } from "./drone-limits.ts";
import { fencesAndLimits, readGeofence } from "./geofence.ts";
import { readHeader } from "./header.ts";
import { type JsonNode, openDocument } from "./json-node.ts";
import { LightUnroller, readLightProgram } from "./lights.ts";
import { readPyroEvents, withIgnitions } from "./pyro.ts";
import { addTrajectoryKeys, TrajectoryReader } from "./trajectory.ts";
import { addYawKeys, readSetpoints } from "./yaw.ts";

const ROOT_NAME = "show.json";
/** Any of these identifies the format: megabytes of inline audio or cues may come before `swarm`. */
const IDENTIFYING_MEMBERS = ["swarm", "media", "settings"];
/** Of the progress bar, if the trajectories have to be read ahead. */
const READ_AHEAD_SHARE = 0.5;
/** Light programs often run on for minutes, or for ever. This much is kept, in case the flight is later extended. */
const LIGHTS_AFTER_END_S = 30;

export const skyc: ShowFormat = {
  name: "Skybrush .skyc",
  endsWithFlight: true,

  async recognises(fileSet) {
    const root = rootOf(fileSet);
    if (!root) return false;
    if (root.name === ROOT_NAME && fileSet.entries.some(({ name }) => name.endsWith("/trajectory.json"))) return true;
    return (await leadingMembers(root)).some((member) => IDENTIFYING_MEMBERS.includes(member));
  },

  async read(fileSet, builder) {
    const show = await openDocument(fileSet, rootOf(fileSet) ?? fileSet.entries[0]);
    const version = await show.at("version");
    if (!version.isPresent) throw version.fault(skycMessages.skycValueMissing);
    await show.expectFirstVersion();
    const header = await readHeader(show, builder);
    const geofence = await readGeofence(show, builder);
    const maxYawRate = (await show.at("settings", "validation", "maxYawRate")).number();
    const limits = new DroneLimits(maxYawRate, geofence.numbers.maxDistance);
    await addDrones(await show.at("swarm", "drones"), limits, builder);
    await omitFiles(show.unreadEntries(), builder);
    return { ...header, ...fencesAndLimits(geofence, limits.finish(builder), header.limits ?? {}, builder) };
  },
};

function rootOf({ entries }: FileSet): Entry | undefined {
  const files = entries.length === 1 ? entries : entries.filter(({ name }) => !isCompanion(name));
  return files.length === 1 ? files[0] : files.find(({ name }) => name === ROOT_NAME);
}

async function addDrones(drones: JsonNode, limits: DroneLimits, builder: ShowBuilder): Promise<void> {
  const count = drones.list().length;
  if (count === 0) throw drones.fault(skycMessages.skycListEmpty);
  if (count > MAX_DRONES) throw drones.fault(skycMessages.skycTooManyDrones, { count, most: MAX_DRONES }, 413);
  const trajectories = new TrajectoryReader(drones);
  const lights = new LightUnroller(builder.warn);
  let aheadShare = 0;

  for (let index = 0; index < count; index++) {
    const settings = await drones.at(index, "settings");
    const { name, program, setpoints, hasAutoYaw } = await readSettings(settings, builder);
    const trajectory = await trajectories.take(index);
    const label = name === undefined ? `${(builder.options.firstId ?? 0) + index}` : quote(name);
    limits.add({ name: label, trajectory, setpoints, hasAutoYaw });
    const report = (): void => builder.progress(aheadShare + ((1 - aheadShare) * index) / count);
    const areLightsWhole = !program || lights.unroll(program, trajectories.endS + LIGHTS_AFTER_END_S);
    const isYawWhole = (setpoints.at(-1)?.[0] ?? 0) <= trajectories.endS;
    if (!trajectories.isEndKnown && !(areLightsWhole && isYawWhole)) {
      await trajectories.findEnd((read) => {
        aheadShare = (READ_AHEAD_SHARE * read) / count;
        report();
      });
      if (program) lights.unroll(program, trajectories.endS + LIGHTS_AFTER_END_S);
    }
    await builder.addDrone(name, (keys) => {
      addTrajectoryKeys(trajectory, keys);
      addYawKeys(setpoints, trajectories.endS, keys);
      if (program) lights.addKeys(keys);
    });
    builder.addEffects(withIgnitions(await readPyroEvents(settings, builder), program ? lights.ignitions : []));
    report();
  }
  builder.progress(1);
}

/** All of a drone but its trajectory and pyro. */
async function readSettings(settings: JsonNode, builder: ShowBuilder) {
  const yawControl = await settings.at("yawControl");
  const hasAutoYaw = Boolean((await yawControl.at("autoYaw")).value);
  if (hasAutoYaw) builder.warn(skycMessages.skycAutoYawLeftOut());
  return {
    name: (await settings.at("name")).text(),
    program: await readLightProgram(await settings.at("lights")),
    setpoints: await readSetpoints(yawControl),
    hasAutoYaw,
  };
}
