import { addLoss, type Loss } from "#core/traffic/loss.ts";
import { RESTART_SILENCE_MS } from "#core/traffic/sequence-counter.ts";
import { carriesDrones, type Packet } from "./packet.ts";
import { Evidence, REJECTED, SequenceLane } from "./sequence-lane.ts";

/** The schemes that reveal loss. */
type CountingScheme = "packet" | "universe" | "universeOpcode";
/** What a sender's sequence number counts. */
export type SequenceScheme = CountingScheme | "frame" | "constant" | "unknown";

export interface LossReading {
  scheme: SequenceScheme;
  /** Unset while the counter has revealed nothing. */
  loss: Loss | undefined;
}

/** Enough for every data opcode in every channel universe. */
const MAX_LANES = 1024;

/** A sender's packets, read as if it had one particular scheme. */
class Hypothesis {
  readonly scheme: CountingScheme;
  readonly lanes = new Map<number, SequenceLane>();

  constructor(scheme: CountingScheme) {
    this.scheme = scheme;
  }

  laneOf({ universe, opcode }: Packet): SequenceLane | undefined {
    let key = 0;
    if (this.scheme !== "packet") key = this.scheme === "universe" ? universe : universe * 256 + opcode;
    let lane = this.lanes.get(key);
    if (!lane && this.lanes.size < MAX_LANES) {
      lane = new SequenceLane();
      this.lanes.set(key, lane);
    }
    return lane;
  }

  evidence(): Evidence {
    const sum = new Evidence();
    for (const lane of this.lanes.values()) sum.add(lane.evidence);
    return sum;
  }

  sharesCounterWith(opcode: number): boolean {
    return [...this.lanes.values()].some((lane) => lane.isSharedWith(opcode));
  }
}

/**
 * Counts one sender's lost packets without being told what its sequence number counts. Every scheme is tracked from the
 * first packet, so no loss goes unseen while the scheme is in doubt, and the one with the fewest mismatches is used.
 */
export class LossTracker {
  /** Of two that fit equally well, the earlier is used. */
  readonly #hypotheses = [new Hypothesis("packet"), new Hypothesis("universe"), new Hypothesis("universeOpcode")];
  /** By opcode, for a sender whose Sync, Poll or Command has a counter of its own. */
  readonly #controlLanes = new Map<number, SequenceLane>();
  #beforeRestart: LossReading = { scheme: "unknown", loss: undefined };
  #heardAtMs = Number.POSITIVE_INFINITY;

  observe(packet: Packet, nowMs: number): void {
    if (nowMs - this.#heardAtMs >= RESTART_SILENCE_MS) this.#restart();
    this.#heardAtMs = nowMs;

    const { opcode, sequence } = packet;
    const fingerprint = packet.fingerprint();
    if (carriesDrones(opcode)) {
      for (const hypothesis of this.#hypotheses) hypothesis.laneOf(packet)?.observe(sequence, fingerprint, nowMs);
      return;
    }
    for (const hypothesis of this.#hypotheses) hypothesis.laneOf(packet)?.noteBystander(opcode, sequence);
    if (!this.#controlLanes.has(opcode)) this.#controlLanes.set(opcode, new SequenceLane());
    this.#controlLanes.get(opcode)?.observe(sequence, fingerprint, nowMs);
  }

  /** A rejected packet did arrive, and is counted as an error instead. */
  noteRejected(packet: Packet): void {
    for (const hypothesis of this.#hypotheses) hypothesis.laneOf(packet)?.noteBystander(REJECTED, packet.sequence);
  }

  read(): LossReading {
    const candidates = this.#hypotheses.map((hypothesis) => ({ hypothesis, evidence: hypothesis.evidence() }));
    const [best] = candidates
      .filter(({ evidence }) => evidence.isCounter)
      .sort((a, b) => a.evidence.misfits - b.evidence.misfits);
    if (!best) {
      const scheme = nonCountingScheme(candidates[0].evidence) ?? this.#beforeRestart.scheme;
      return { scheme, loss: this.#beforeRestart.loss };
    }

    const { hypothesis, evidence } = best;
    for (const [opcode, lane] of this.#controlLanes) {
      if (lane.evidence.isCounter && !hypothesis.sharesCounterWith(opcode)) evidence.add(lane.evidence);
    }
    const loss = addLoss(this.#beforeRestart.loss, { lost: evidence.lost, received: evidence.received });
    return { scheme: hypothesis.scheme, loss };
  }

  /** Keeps the count, and judges the scheme afresh: another program may have taken the port. */
  #restart(): void {
    this.#beforeRestart = this.read();
    for (const lanes of [this.#controlLanes, ...this.#hypotheses.map((hypothesis) => hypothesis.lanes)]) {
      for (const lane of lanes.values()) lane.evidence = new Evidence();
    }
  }
}

/** Names a scheme that cannot reveal loss, from how each packet's number follows the one before. */
function nonCountingScheme({ steps, gaps, clashes, duplicates }: Evidence): SequenceScheme | undefined {
  if (clashes + duplicates === 0) return undefined;
  if (steps + gaps === 0) return "constant";
  return steps > gaps ? "frame" : "unknown";
}
