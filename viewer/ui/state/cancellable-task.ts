import { signal } from "@preact/signals";

/** Long requests that run one at a time. `Subject` says what each is about. */
export class CancellableTask<Subject> {
  readonly running = signal<(Subject & { cancel: AbortController }) | undefined>();
  /** Why the last run failed. A cancelled run is no failure. */
  readonly failure = signal<(Subject & { error: unknown }) | undefined>();

  /** Resolves to undefined if it fails, is cancelled, or another is running. Aborting a request ends the server's job. */
  async run<Result>(subject: Subject, request: (signal: AbortSignal) => Promise<Result>): Promise<Result | undefined> {
    if (this.running.value) return undefined;
    const cancel = new AbortController();
    this.running.value = { ...subject, cancel };
    this.failure.value = undefined;
    try {
      return await request(cancel.signal);
    } catch (error) {
      if (!cancel.signal.aborted) this.failure.value = { ...subject, error };
      return undefined;
    } finally {
      this.running.value = undefined;
    }
  }
}
