import { type Arrival, LEAD_MS, PAUSE_MS, Run, type Verdict } from "./arrival.ts";
import { Track } from "./position-history.ts";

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
  #track = new Track();
  readonly #frames = new Int32Array(REMEMBERED_FRAMES).fill(-1);
  readonly #copies = new Run();
  #framesHeard = 0;
  #sequence = 0;
  #sender = "";
  #secondSender = "";

  judge(arrival: Arrival): Verdict {
    const { place, sequence, checksum, sender, nowMs } = arrival;
    const frame = (sequence << 16) | checksum;
    // A sender that does not count its frames makes the same one whenever it is at the same place.
    const isCopy = sequence !== this.#sequence && this.#frames.includes(frame);
    const verdict = this.#track.length === 0 ? "new" : this.#compare(arrival, isCopy);
    const isTaken = verdict === "new" || verdict === "restart";
    const isOther = sender !== this.#sender && this.#track.length > 0;
    if (verdict === "late" || (isOther && this.#track.isNearLatest(place))) this.#copies.hear(arrival);
    if (isTaken || verdict === "rival") this.#frames[this.#framesHeard++ % REMEMBERED_FRAMES] = frame;
    if (isOther) this.#secondSender = isTaken ? this.#sender : sender;
    if (!isTaken) return verdict;
    if (verdict === "restart") this.#track = new Track();
    this.#track.add(Math.max(nowMs, this.#track.length > 0 ? this.#track.latestMs + 1 : nowMs), place);
    this.#sequence = sequence;
    this.#sender = sender;
    return verdict;
  }

  #compare({ place, sender, nowMs }: Arrival, isCopy: boolean): Verdict {
    const [track, copies] = [this.#track, this.#copies];
    const silentMs = nowMs - track.latestMs;
    const isOther = sender !== this.#sender;
    // A script that opens a socket for each frame is never the same second sender twice.
    const isSecondLink = sender === this.#secondSender && isOther && silentMs <= LEAD_MS;
    if (track.isAtLatest(place) || (isOther && track.isNearLatest(place))) return isSecondLink ? "repeat" : "new";

    const isCatchingUp = copies.isOn(nowMs) && copies.overlaps(track.latestMs) && silentMs <= LONGEST_LAG_MS;
    const isOnPath = isOther && track.length >= LEAST_POINTS && track.passes(place, nowMs - LONGEST_LAG_MS);
    if ((isCopy || isOnPath) && (silentMs <= PAUSE_MS || isCatchingUp)) return "late";
    // A link that agreed with the first until now, and is ahead of it, is the quicker one.
    if (!isOther || copies.isOn(nowMs)) return "new";
    return isSecondLink ? "rival" : "restart";
  }
}
