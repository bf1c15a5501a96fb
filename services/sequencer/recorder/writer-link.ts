import type { Worker } from "node:worker_threads";
import type { SetupSummary } from "#formats/recording/setup/setup-log.ts";
import type { Storable, WriterAnswer, WriterOrder } from "./writer-thread.ts";

/** Talks to a recording's writer. A question rejects if the writer has ended before it answers. */
export class WriterLink {
  readonly #thread: Worker;
  readonly #waiting = new Map<number, (answer: WriterAnswer | undefined) => void>();
  #questions = 0;
  #hasEnded = false;

  constructor(thread: Worker) {
    this.#thread = thread;
    thread.on(
      "message",
      (answer: WriterAnswer) => "question" in answer && this.#waiting.get(answer.question)?.(answer),
    );
    thread.once("exit", () => {
      this.#hasEnded = true;
      for (const tell of this.#waiting.values()) tell(undefined);
    });
  }

  order(order: WriterOrder, transfer: ArrayBuffer[] = []): void {
    this.#thread.postMessage(order, transfer);
  }

  /** Resolves to the name of its attachment. */
  async store(part: Storable, transfer: ArrayBuffer[] = []): Promise<string> {
    const answer = await this.#ask((question) => this.order({ kind: "store", question, part }, transfer));
    if (answer?.kind === "stored") return answer.name;
    throw new Error("The recording has ended.");
  }

  async outline(): Promise<SetupSummary> {
    const answer = await this.#ask((question) => this.order({ kind: "outline", question }));
    if (answer?.kind === "outline") return answer.outline;
    throw new Error("The recording has ended.");
  }

  async #ask(send: (question: number) => void): Promise<WriterAnswer | undefined> {
    if (this.#hasEnded) return undefined;
    const question = this.#questions++;
    const answer = new Promise<WriterAnswer | undefined>((tell) => this.#waiting.set(question, tell));
    send(question);
    return answer.finally(() => this.#waiting.delete(question));
  }
}
