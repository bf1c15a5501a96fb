import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import type { ProblemBoard } from "#contract/problems/board.ts";
import { differences } from "#contract/wire/receiver-settings.ts";
import { Mutex } from "#core/time/mutex.ts";
import { NO_DEADLINE } from "#runtime/bus/deadline.ts";
import { formatTarget } from "#runtime/network/udp-target.ts";
import type { Dmx } from "../dmx/dmx.ts";
import type { Sockets } from "../network/sockets.ts";
import { withKeptPasswords } from "./passwords.ts";
import { bindRefusal, refuseConflicts, retakeRefusal } from "./refusals.ts";
import type { StoredSettings } from "./starting-settings.ts";

export type LastStep = () => Promise<unknown>;

interface Parts {
  sockets: Sockets;
  dmx: Dmx;
  stored: StoredSettings;
  problems: ProblemBoard;
  /** Applies the settings that need no socket change, which cannot fail. */
  apply(settings: ReceiverSettings): void;
}

/** Holds the settings in force, and changes them one request at a time, whole or not at all. */
export class SettingsManager {
  current: ReceiverSettings;
  #saved: Partial<ReceiverSettings>;
  #isStopped = false;
  readonly #parts: Parts;
  readonly #mutex = new Mutex();

  constructor(settings: ReceiverSettings, parts: Parts) {
    this.current = settings;
    this.#parts = parts;
    this.#saved = parts.stored.initial ?? {};
    parts.apply(settings);
    this.#reportSockets();
  }

  /** Only the fields that were ever changed. */
  get saved(): Partial<ReceiverSettings> {
    return this.#saved;
  }

  /** `lastStepFor` gives the rest of the same request, if it changes more. If that fails, the change is taken back. */
  change(
    wanted: Partial<ReceiverSettings>,
    lastStepFor?: (changed: Partial<ReceiverSettings>) => LastStep | undefined,
    deadline = NO_DEADLINE,
  ): Promise<void> {
    return this.#mutex.run(async () => {
      await deadline.confirm();
      const { skybrushServers: known } = this.current;
      const skybrushServers = withKeptPasswords(wanted.skybrushServers ?? known, known);
      const changed = differences(this.current, { ...wanted, skybrushServers });
      const isSame = Object.keys(changed).length === 0;
      const lastStep = lastStepFor?.(changed);
      if (isSame) await lastStep?.();
      else await this.#change(changed, lastStep).finally(() => this.#reportSockets());
      // Adding a port sends the whole list, which is no request to retry the other ports in it.
      const resent = changed.mavlinkPorts ? [] : (wanted.mavlinkPorts ?? []);
      const named = [wanted.udpPort ?? [], resent.map(({ port }) => port)];
      const failure = await this.#parts.sockets.retake(named.flat());
      this.#reportSockets();
      // A port that is only sent along with a change must not stand in its way.
      if (failure && isSame && !lastStep) throw retakeRefusal(failure, this.current);
    });
  }

  /** A stored address may turn up later, as when a cable is plugged in after the start. */
  retrySockets(): Promise<void> {
    return this.#mutex.run(async () => {
      if (this.#isStopped || this.#parts.sockets.failures.length === 0) return;
      await this.#parts.sockets.open();
      this.#reportSockets();
    });
  }

  /** Waits for a change that is under way. */
  stop(): Promise<void> {
    this.#isStopped = true;
    return this.#mutex.run(() => {});
  }

  async #change(changed: Partial<ReceiverSettings>, lastStep?: LastStep): Promise<void> {
    const { sockets, dmx, stored, apply } = this.#parts;
    const next = { ...this.current, ...changed };
    const toSave = { ...this.#saved, ...changed };
    await refuseConflicts(this.current, next);
    const failure = await sockets.moveTo(next);
    if (failure) throw bindRefusal(failure, next);
    try {
      await dmx.moveTo(next);
      await stored.save(toSave);
      await lastStep?.().catch(async (error: unknown) => {
        await stored.save(this.#saved);
        throw error;
      });
    } catch (error) {
      await dmx.adopt(this.current);
      await sockets.adopt(this.current);
      throw error;
    }
    this.#saved = toSave;
    this.current = next;
    apply(next);
  }

  #reportSockets(): void {
    const { failures } = this.#parts.sockets;
    const first = failures.at(0);
    const params = first && { address: formatTarget(first), reason: first.code };
    this.#parts.problems.report("notListening", params && { count: failures.length, params });
  }
}
