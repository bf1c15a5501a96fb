import type { MessageInitShape } from "@bufbuild/protobuf";
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { Player } from "#model/swarm/player.ts";
import type { SampleShowRequest, ShowSampleSchema } from "#proto";
import type { Library } from "./library.ts";
import { sampleOfPoses } from "./pose-sample.ts";

const IDLE_MS = 10_000;

/** Answers `SampleShow` for shows of curves. A script samples one show many times over, so the last player stays open for a while. */
export class Sampler {
  readonly #library: Library;
  readonly #mutex = new Mutex();
  #open: { id: string; player: Player; usedAtMs: number } | undefined;

  constructor(library: Library) {
    this.#library = library;
    library.onChange((id, playsDifferently) => playsDifferently && void this.forget(id));
  }

  sample({ id, timeS, ids }: SampleShowRequest): Promise<MessageInitShape<typeof ShowSampleSchema>> {
    return this.#mutex.run(async () => {
      const player = await this.#playerOf(id);
      return sampleOfPoses(player.ids, await player.sample(timeS), ids && columnOf(Uint16Array, ids));
    });
  }

  dronesOf(id: string): Promise<{ ids: Uint8Array }> {
    return this.#mutex.run(async () => ({ ids: bytesOf((await this.#playerOf(id)).ids) }));
  }

  forget(id: string): Promise<void> {
    return this.#mutex.run(() => (this.#open?.id === id ? this.#close() : undefined));
  }

  closeIfIdle(): void {
    if (this.#open && nowMs() - this.#open.usedAtMs > IDLE_MS) void this.forget(this.#open.id);
  }

  async #playerOf(id: string): Promise<Player> {
    if (this.#open?.id !== id) await this.#close();
    const player = this.#open?.player ?? (await this.#library.openPlayer(id));
    this.#open = { id, player, usedAtMs: nowMs() };
    return player;
  }

  async #close(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    await open?.player.close();
  }
}
