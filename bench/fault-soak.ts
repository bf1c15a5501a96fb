// `npm run soak -- faults [count] [seed]`: one fault after another on three machines, while clients write.
import { setTimeout as delay } from "node:timers/promises";
import type { ServiceName } from "#contract/limits/service-defaults.ts";
import { seededRandom } from "#engines/demo/bench-show.ts";
import { FAULTS, type FaultName } from "#kit/machines/faults.ts";
import { otherThan, PATIENCE_MS, SIDES } from "#kit/machines/machines.ts";
import { DRONES, FRAME_S } from "#kit/machines/performance.ts";
import { startVenue, type Venue } from "#kit/machines/venue.ts";
import { until } from "#kit/until.ts";
import { atLeast, atMost, type Figure, noted, printSection } from "./report.ts";

/** Those of a whole machine take an election each, and several times as long. */
const MIX: FaultName[] = [...Array<FaultName>(9).fill("killed"), "lost", "cut off", "paused"];
/** These end at some moment of the take-over. The others last until it is done. */
const BRIEF = { share: 0.4, longestMs: { killed: 1500, lost: 5000, "cut off": 5000, paused: 5000 } };

async function inflict({ machines, show, clients }: Venue, random: () => number): Promise<string> {
  const pick = <T>(choices: readonly T[]): T => choices[Math.floor(random() * choices.length)];
  const active = await machines.untilWhole();
  const [fault, aimedAt] = [pick(MIX), pick([...active.north, ...active.south].sort())];
  const [hitsAll, isBrief, briefMs] = [random() < 0.2, random() < BRIEF.share, random() * BRIEF.longestMs[fault]];
  const side = active.north.includes(aimedAt) ? "north" : "south";
  const names: ServiceName[] = fault === "killed" && !hitsAll ? [aimedAt] : active[side];

  clients.faulty = side;
  const end = await FAULTS[fault](machines, side, names);
  await (isBrief ? delay(briefMs) : machines.untilActive(otherThan(side), names));
  end();
  await machines.untilWhole();
  await Promise.all([show.untilLive(otherThan(side)), clients.revoked.untilRefused()]);
  const { state } = await until("the show clock", () => machines.api[side].getTransport(), PATIENCE_MS);
  if (state !== "playing") clients.breaches.add(`The show is ${state}.`);
  return `${side} ${fault}${isBrief ? ` for ${briefMs.toFixed(0)} ms` : ""}: ${names.join(", ")}`;
}

async function soak(venue: Venue, count: number, seed: number): Promise<Figure[]> {
  const { machines, show, clients } = venue;
  const random = seededRandom(seed);
  const before = await show.lead("north");
  await clients.start();
  const startMs = performance.now();
  let done = 0;
  while (done < count && clients.breaches.size === 0) {
    const fault = await inflict(venue, random);
    console.log(`${++done}`.padStart(4), `${((performance.now() - startMs) / 1000).toFixed(1)} s`.padStart(9), fault);
  }
  await clients.untilAcknowledged(...SIDES);
  await clients.stop();
  await clients.checkAll();
  await show.untilLive(...SIDES);
  await show.untilRecorded();
  const after = await show.lead("north");
  const stepMs = 1000 * Math.max(0, after.leastS - before.mostS, before.leastS - after.mostS);
  if (clients.breaches.size > 0) console.log([machines.logs, ...clients.breaches].join("\n"));
  const acknowledged = SIDES.flatMap((side) => clients.acknowledged(side));
  return [
    atLeast("faults", done, count, "", 0),
    noted("changes tried", clients.attempts.length, "", 0),
    ...[...new Set(acknowledged.map(({ kind }) => kind))].map((name) =>
      noted(`acknowledged: ${name}`, acknowledged.filter(({ kind }) => kind === name).length, "", 0),
    ),
    noted("refusals of revoked tokens", clients.revoked.refusals, "", 0),
    atMost("changes undone, and revoked tokens that worked", clients.breaches.size, 0, "", 0),
    atMost("the show clock's step, for each fault", stepMs / done, Math.floor(1000 * FRAME_S), " ms", 1),
    atMost("flights recorded", 1 + (await show.otherRecordings()).length, 1, "", 0),
  ];
}

const [count = 200, seed = 1, ...rest] = process.argv.slice(2).map(Number);
if (rest.length > 0 || ![count, seed].every((number) => Number.isSafeInteger(number) && number > 0)) {
  console.error("error: Give the number of faults and a seed, like npm run soak -- faults 200 1.");
  process.exit(2);
}

const venue = await startVenue();
try {
  const figures = await soak(venue, count, seed);
  printSection({ title: `Seed ${seed}, on three machines, under ${DRONES} drones, playing and recording`, figures });
  process.exitCode = figures.every(({ target }) => !target || target.isMet) ? 0 : 1;
} catch (error) {
  console.error([venue.machines.logs, ...venue.clients.breaches].join("\n"), error);
  process.exitCode = 1;
}
await venue.stop();
console.log(process.exitCode === 0 ? "\nEvery target was met." : "\nThe soak failed.");
process.exit();
