// Recordings of format 1 named their plan in `plans/<id>.json`. Each such file is moved into its recording, once.

import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { slot } from "#contract/api/safety-schemas.ts";
import { messageOf } from "#core/errors/caught.ts";
import type { Mutex } from "#core/time/mutex.ts";
import { readFlownPlan } from "#formats/recording/setup/read-setup.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { discard } from "#runtime/storage/discard.ts";
import { unreadableData } from "../library/refusals.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";

const FOLDER = "plans";
const FORMAT = 1;

const mark = z.object({ recordingS: z.number(), planS: z.number().nullable(), rate: z.number() });
const legacyPlan = z.object({ showId: z.string(), marks: z.array(mark).min(1), slots: z.array(slot) });
export type LegacyPlan = z.infer<typeof legacyPlan>;

type Context = Pick<ServiceContext, "data" | "log">;
type Adopt = (recordingId: string, plan: LegacyPlan) => Promise<void>;

export class PlanMigration {
  readonly #data: ServiceContext["data"];
  readonly #recordings: RecordingStore;
  /** Shared with `Plans`, which sets plans under it. */
  readonly #mutex: Mutex;
  readonly #adopt: Adopt;
  /** The recordings that still have a plan file. */
  readonly #ids: Promise<Set<string>>;
  readonly #underWay = new Map<string, Promise<void>>();

  /** Migrates all in the background. A failed one is retried when its plan is needed. */
  constructor({ data, log }: Context, recordings: RecordingStore, mutex: Mutex, adopt: Adopt) {
    this.#mutex = mutex;
    this.#data = data;
    this.#recordings = recordings;
    this.#adopt = adopt;
    this.#ids = readdir(join(data.path, FOLDER)).then(
      (files) => new Set(files.map((file) => basename(file, ".json"))),
      () => new Set(),
    );
    recordings.onChange((id) => recordings.summary(id) || void this.remove(id));
    void Promise.all([recordings.read, recordings.monitor.safetyHeard]).then(async () => {
      for (const id of await this.#ids) {
        if (!recordings.summary(id)) continue;
        await this.migrate(id).catch((error: unknown) => {
          log.warn(`${this.#pathOf(id)} is not in its recording yet: ${messageOf(error)}`);
        });
      }
    });
  }

  /** Resolves once the plan is in the recording's file. */
  async migrate(id: string): Promise<void> {
    if (!(await this.#ids).has(id)) return;
    const moving =
      this.#underWay.get(id) ?? this.#mutex.run(() => this.#move(id)).finally(() => this.#underWay.delete(id));
    this.#underWay.set(id, moving);
    return moving;
  }

  /** A file that cannot be removed is harmless: it is ignored once the recording has a plan. */
  async remove(id: string): Promise<void> {
    if (!(await this.#ids).delete(id)) return;
    await discard(this.#pathOf(id));
    this.#data.noteUnreadable(this.#pathOf(id), false);
  }

  async #move(id: string): Promise<void> {
    const path = this.#pathOf(id);
    const { initial } = await this.#data.open(join(FOLDER, `${id}.json`), FORMAT, legacyPlan.nullable());

    if (initial === undefined && existsSync(path)) throw unreadableData(path);
    if (initial && !(await readFlownPlan(this.#recordings.pathOf(id)))) await this.#adopt(id, initial);
    await this.remove(id);
  }

  #pathOf(id: string): string {
    return join(this.#data.path, FOLDER, `${id}.json`);
  }
}
