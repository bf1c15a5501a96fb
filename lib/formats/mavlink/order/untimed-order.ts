import { type Arrival, LEAD_MS, type Novelty, PAUSE_MS, Run } from "./arrival.ts";
import { PositionHistory } from "./position-history.ts";

const REMEMBERED_FRAMES = 64;
/** How far behind a second link may be, when only its places tell that it is. */
const LONGEST_LAG_MS = 30_000;
/** Fewer positions are no path to compare with. */
const LEAST_POINTS = 4;

/**
 * Orders positions that carry no time, as Skybrush's compact ones do. One is a late copy if its very frame came
 * before, or if a second link puts the aircraft where the first has had it.
 */
export class UntimedOrder {
  /** By our own clock. */
  #history = new PositionHistory();
  readonly #frames = new Int32Array(REMEMBERED_FRAMES).fill(-1);
  readonly #copies = new Run();
  #framesHeard = 0;
  #sequence = 0;
  #sender = "";
  #secondSender = "";

  judge(arrival: Arrival): Novelty {
    const { place, sequence, checksum, sender, nowMs } = arrival;
    const frame = (sequence << 16) | checksum;
    // A sender that does not count its frames makes the same one whenever it is at the same place.
    const isCopy = sequence !== this.#sequence && this.#frames.includes(frame);
    const novelty = this.#history.length === 0 ? "new" : this.#compare(arrival, isCopy);
    const isTaken = novelty === "new" || novelty === "restart";
    const isOther = sender !== this.#sender && this.#history.length > 0;
    if (novelty === "late" || (isOther && this.#history.isNearLatest(place))) this.#copies.hear(arrival);
    if (isTaken || novelty === "rival") this.#frames[this.#framesHeard++ % REMEMBERED_FRAMES] = frame;
    if (isOther) this.#secondSender = isTaken ? this.#sender : sender;
    if (!isTaken) return novelty;
    if (novelty === "restart") this.#history = new PositionHistory();
    this.#history.add(Math.max(nowMs, this.#history.length > 0 ? this.#history.latestMs + 1 : nowMs), place);
    this.#sequence = sequence;
    this.#sender = sender;
    return novelty;
  }

  #compare({ place, sender, nowMs }: Arrival, isCopy: boolean): Novelty {
    const [history, copies] = [this.#history, this.#copies];
    const silentMs = nowMs - history.latestMs;
    const isOther = sender !== this.#sender;
    // A script that opens a socket for each frame is no second link: its sender never repeats.
    const isSecondLink = sender === this.#secondSender && isOther && silentMs <= LEAD_MS;
    if (history.isAtLatest(place) || (isOther && history.isNearLatest(place))) return isSecondLink ? "repeat" : "new";

    const isCatchingUp = copies.isOn(nowMs) && copies.overlaps(history.latestMs) && silentMs <= LONGEST_LAG_MS;
    const isOnPath = isOther && history.length >= LEAST_POINTS && history.passes(place, nowMs - LONGEST_LAG_MS);
    if ((isCopy || isOnPath) && (silentMs <= PAUSE_MS || isCatchingUp)) return "late";
    // A link that agreed with the first until now, and is ahead of it, is the quicker one.
    if (!isOther || copies.isOn(nowMs)) return "new";
    return isSecondLink ? "rival" : "restart";
  }
}
