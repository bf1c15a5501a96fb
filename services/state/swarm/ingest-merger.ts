import type { Finding } from "#contract/problems/board.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { CopyFilter } from "./copy-filter.ts";
import type { Input } from "./input.ts";
import { SenderConflicts } from "./sender-conflicts.ts";

/** An ingest that gives no input for this long no longer counts as a second one. */
const SILENT_MS = 3000;
/** How long it takes to compare a new ingest's reports with the others', or to read a socket's queue. */
const JOINING_MS = 1000;
/** A longer pause between two inputs is no longer a stream's interval. */
const LONGEST_INTERVAL_MS = 600;
const MOST_INGESTS = 16;

interface Ingest {
  number: number;
  heardAtMs: number;
  /** Its next input is overdue after this. */
  dueAtMs: number;
  /** When it began to give what may be old: back from a silence, or joining another that is still heard. */
  returnedAtMs: number;
  /** Among the senders that it hears itself. */
  conflicts: SenderConflicts;
}

/** Makes one input of several ingests': a sender that two of them hear counts once. With one ingest it drops nothing. */
export class IngestMerger {
  readonly #byEpoch = new Map<string, Ingest>();
  readonly #acrossIngests = new SenderConflicts();
  readonly #sharedNames = new Map<string, string>();
  readonly #heardAtMs: (id: number) => number;
  #filter: CopyFilter | undefined;
  #joinedAtMs = Number.NEGATIVE_INFINITY;
  #count = 0;

  /** `heardAtMs` tells when a drone was last heard, or NaN. */
  constructor(heardAtMs: (id: number) => number) {
    this.#heardAtMs = heardAtMs;
  }

  /** Returns what is new in the input of the ingest with this epoch. */
  merge(epoch: string, input: Input, atMs: number): Input {
    const ingest = this.#ingestOf(epoch, atMs);
    const { sender, positionIds, telemetry } = input;
    if (positionIds.length > 0) ingest.conflicts.placed(sender, positionIds, atMs);
    telemetry?.positionSenders.forEach((index, row) => {
      ingest.conflicts.placed(telemetry.senders[index] ?? "", [telemetry.positionIds[row]], atMs);
    });

    const other = [...this.#byEpoch.values()].find((one) => one !== ingest && atMs - one.heardAtMs < SILENT_MS);
    if (!other) {
      this.#filter = undefined;
      return input;
    }
    this.#filter ??= new CopyFilter(other.number, this.#heardAtMs, {
      onSameSender: (name, otherName) => this.#share(name, otherName),
      onOtherSender: (name, id, takenAtMs) => this.#acrossIngests.placed(name, [id], takenAtMs),
    });
    const isUndecided = atMs - this.#joinedAtMs < JOINING_MS;
    const isCatchingUp = atMs - ingest.returnedAtMs < JOINING_MS;
    return this.#filter.filter(input, { ingest: ingest.number, atMs, isUndecided, isCatchingUp });
  }

  /** One name for a sender that several ingests have heard, whichever of its names is given. */
  sharedNameOf(sender: string): string | undefined {
    return this.#sharedNames.get(sender);
  }

  conflict(nowMs: number): Finding<"senderConflict"> | undefined {
    const all = [this.#acrossIngests, ...Array.from(this.#byEpoch.values(), ({ conflicts }) => conflicts)];
    const findings = all.flatMap((conflicts) => conflicts.finding(nowMs) ?? []);
    if (findings.length < 2) return findings.at(0);
    const droneIds = Uint16Array.from(new Set(findings.flatMap(({ droneIds = [] }) => Array.from(droneIds)))).sort();
    return { ...findings[0], count: droneIds.length, droneIds };
  }

  #ingestOf(epoch: string, atMs: number): Ingest {
    const known = this.#byEpoch.get(epoch);
    const ingest = known ?? {
      ...{ number: (this.#count++ % 0xffff) + 1, conflicts: new SenderConflicts() },
      ...{ heardAtMs: atMs, dueAtMs: atMs, returnedAtMs: Number.NEGATIVE_INFINITY },
    };
    if (atMs - ingest.heardAtMs >= SILENT_MS) this.#joinedAtMs = ingest.returnedAtMs = atMs;
    const intervalMs = atMs - ingest.heardAtMs;
    if (intervalMs <= LONGEST_INTERVAL_MS) ingest.dueAtMs = Math.max(ingest.dueAtMs, atMs + 1.5 * intervalMs);
    ingest.heardAtMs = Math.max(ingest.heardAtMs, atMs);
    if (known) return known;
    if ([...this.#byEpoch.values()].some(({ dueAtMs }) => atMs < dueAtMs)) ingest.returnedAtMs = atMs;
    this.#joinedAtMs = atMs;
    const [stalest] = [...this.#byEpoch].sort(([, a], [, b]) => a.heardAtMs - b.heardAtMs);
    if (this.#byEpoch.size >= MOST_INGESTS) this.#byEpoch.delete(stalest[0]);
    this.#byEpoch.set(epoch, ingest);
    return ingest;
  }

  #share(name: string, otherName: string): void {
    if (this.#sharedNames.size > 2 * MAX_DRONES) this.#sharedNames.clear();
    // A MAVLink sender's name may go on with the port that it sends to.
    const names = [name, otherName].map((one) => one.split(" ")[0]);
    const shared = this.#sharedNames.get(names[1]) ?? this.#sharedNames.get(names[0]) ?? names[1];
    for (const one of names) this.#sharedNames.set(one, shared);
  }
}
