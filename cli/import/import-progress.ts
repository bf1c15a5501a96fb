import { Stage } from "#client/stage.ts";
import { progressBar } from "../terminal/progress-bar.ts";

const STEPS = 1000;

/** A bar on standard error, first for the upload and then for the sequencer's job. It is for terminals only. */
export class ImportProgress {
  readonly #bar = progressBar();
  readonly #stage: Stage;
  #isUploaded = false;

  constructor(gatewayUrl: string, token: string | undefined) {
    this.#stage = new Stage(gatewayUrl, { token });
    this.#stage.pauseFrames();
    this.#bar.start(STEPS, 0, { step: "Uploading" });
  }

  uploaded(share: number): void {
    this.#isUploaded = share >= 1;
    this.#bar.update(Math.floor(share * STEPS));
  }

  /** The answer to an import comes only at its end, so until then its job is known by the file's name. */
  follow(filename: string): void {
    this.#stage.on("shows", ({ jobs }) => {
      const job = jobs.findLast(({ kind, name }) => kind === "import" && filename.startsWith(name));
      if (job && this.#isUploaded) this.#bar.update(Math.floor((job.progress ?? 0) * STEPS), { step: "Importing" });
    });
  }

  close(): void {
    this.#stage.close();
    this.#bar.stop();
  }
}
