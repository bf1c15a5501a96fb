import { connect, isStale, type Stage } from "#client/index.ts";
import { benchShow } from "#engines/demo/bench-show.ts";
import { sendShow } from "#engines/sending/send-show.ts";
import type { ShowSource } from "#engines/sending/show-source.ts";
import { openUdpLink } from "#runtime/network/udp-link.ts";
import { until } from "../until.ts";
import { ADMIN_TOKEN, type Machines, PATIENCE_MS, SIDES, type Side } from "./machines.ts";

export const DRONES = 10_000;
const RATE_HZ = 30;
export const FRAME_S = 1 / RATE_HZ;
const UDP_PORT = 14555;
const SHOW_S = 4 * 3600;
/** The show is flown north of here, and the sender's drones never are. */
const SHOW_FROM_CM = 20_000;
const CLOCK_READINGS = 20;

/** The show time less this process's clock. An answer takes time, so it is known only between two bounds. */
export interface Lead {
  leastS: number;
  mostS: number;
}

const flown = benchShow({ drones: DRONES });
/** Its colour is the number of the sender's frame, and it is the only drone that the show leaves live. */
const [MARKED_ID] = flown.ids;

/** A sender of 10,000 drones to both ingests, a show of them playing, a recording, and a station on each gateway. */
export class Performance {
  readonly #machines: Machines;
  readonly #stopping = new AbortController();
  readonly #sentAtMs: number[] = [];
  /** Each station's latest frame of the sender's, if it came with the show and was not stale. */
  readonly #live = { north: -1, south: -1 };
  readonly #stations: Stage[] = [];
  #onLive: ((side: Side, latencyMs: number) => void) | undefined;
  #recording = { id: "", sinceMs: 0 };

  constructor(machines: Machines) {
    this.#machines = machines;
  }

  async start(): Promise<void> {
    const api = this.#machines.api.north;
    const { id } = await api.createShow(showDocument());
    await api.loadShow(id);
    await api.play();
    for (const side of SIDES) await this.#watch(side);
    void this.#send();
    await this.untilLive(...SIDES);
    this.#recording = { id: (await api.startRecording({ name: "Night" })).id, sinceMs: performance.now() };
    await this.untilRecorded();
  }

  /** Until these stations show the show, and a frame that was sent after this call. */
  async untilLive(...sides: Side[]): Promise<void> {
    const wanted = this.#sentAtMs.length;
    await until("a live picture", () => sides.every((side) => this.#live[side] >= wanted), PATIENCE_MS);
  }

  /** Until the recording reaches from its start to this call. */
  async untilRecorded(): Promise<void> {
    const { id, sinceMs } = this.#recording;
    const wantedS = (performance.now() - sinceMs) / 1000;
    const hasGrown = async (): Promise<boolean> => (await this.#machines.api.north.getShow(id)).durationS > wantedS;
    await until("the recording to go on", hasGrown, PATIENCE_MS);
  }

  /** The ids of the library's recordings but this one. */
  async otherRecordings(): Promise<string[]> {
    const { shows } = await this.#machines.api.north.getShows();
    return shows.filter(({ id, kind }) => kind === "recording" && id !== this.#recording.id).map(({ id }) => id);
  }

  async lead(side: Side): Promise<Lead> {
    const lead = { leastS: -Infinity, mostS: Infinity };
    for (let reading = 0; reading < CLOCK_READINGS; reading++) {
      const read = async (): Promise<{ askedAtS: number; timeS: number }> => ({
        askedAtS: performance.now() / 1000,
        timeS: (await this.#machines.api[side].getTransport()).timeS,
      });
      const { askedAtS, timeS } = await until("the show clock", read, PATIENCE_MS);
      lead.leastS = Math.max(lead.leastS, timeS - performance.now() / 1000);
      lead.mostS = Math.min(lead.mostS, timeS - askedAtS);
    }
    return lead;
  }

  /** From the sender to one station, of each frame that arrives during `work`. */
  async latenciesMs(side: Side, work: Promise<unknown>): Promise<number[]> {
    const latenciesMs: number[] = [];
    this.#onLive = (at, latencyMs) => at === side && latenciesMs.push(latencyMs);
    await work;
    this.#onLive = undefined;
    return latenciesMs;
  }

  stop(): void {
    this.#stopping.abort();
    for (const station of this.#stations) station.close();
  }

  async #send(): Promise<void> {
    const { network } = this.#machines;
    const links = await Promise.all(
      SIDES.map((side) => openUdpLink({ host: network.addressOf(side), port: UDP_PORT })),
    );
    const marked: ShowSource = {
      ...flown,
      sample: (timeS, positionsM, colors) => {
        flown.sample(timeS, positionsM, colors);
        const frame = this.#sentAtMs.length;
        colors.set([frame & 0xff, (frame >> 8) & 0xff, frame >> 16, 255]);
      },
    };
    const send = async (datagrams: Uint8Array[]): Promise<void> => {
      this.#sentAtMs.push(performance.now());
      await Promise.all(links.map((link) => link.send(datagrams)));
    };
    await sendShow(marked, { send }, { rateHz: RATE_HZ, signal: this.#stopping.signal }).finally(() =>
      Promise.all(links.map((link) => link.close())),
    );
  }

  async #watch(side: Side): Promise<void> {
    const station = await connect(this.#machines.urlOf(side), { token: ADMIN_TOKEN, timeoutMs: PATIENCE_MS });
    this.#stations.push(station);
    station.on("frame", ({ count, colors, positionsCm, feeds }) => {
      if (count !== DRONES || positionsCm[0] < SHOW_FROM_CM) return;
      const [low, middle, high] = colors.subarray(MARKED_ID * 4);
      const frame = low | (middle << 8) | (high << 16);
      if (frame <= this.#live[side] || feeds.some((feed) => isStale(feed, station.now()))) return;
      this.#live[side] = frame;
      this.#onLive?.(side, performance.now() - this.#sentAtMs[frame]);
    });
  }
}

/** A square of drones, 4 m apart, that drifts north at 0.3 m/s. */
function showDocument() {
  const line = (fromCm: number, byCm = 0) => [0, 1].map((end) => ({ timeS: end * SHOW_S, value: fromCm + end * byCm }));
  const sections = Array.from({ length: DRONES }, (_, droneId) => ({
    droneId,
    curves: {
      x: line(SHOW_FROM_CM + 400 * (1 + (droneId % 100)), 30 * SHOW_S),
      y: line(400 * Math.floor(droneId / 100)),
      z: line(5000),
    },
  }));
  return { name: "Drift", tracks: [{ name: "Main", sections: sections.toSpliced(MARKED_ID, 1) }] };
}
