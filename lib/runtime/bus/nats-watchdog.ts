import type { NatsConnection } from "@nats-io/transport-node";

const TICK_MS = 250;

/**
 * Resolves, to the reason, once the connection has closed or its server has been silent for `patienceMs`.
 *
 * The client's own pings will not do. They wait behind a backlog of frames, and after them it closes only once it has
 * written all that is pending, which a server that hangs never lets it. Silence is counted in ticks, so that a pause of
 * this thread is not blamed on the server.
 */
export function untilLost(connection: NatsConnection, patienceMs: number): Promise<string> {
  return new Promise((resolve) => {
    let silentTicks = 0;
    let seenMessages = 0;
    const heard = (): void => {
      silentTicks = 0;
    };
    const timer = setInterval(() => {
      const { inMsgs } = connection.stats();
      if (inMsgs !== seenMessages) heard();
      else if (++silentTicks * TICK_MS >= patienceMs) end("it stopped answering");
      else connection.flush().then(heard, () => {});
      seenMessages = inMsgs;
    }, TICK_MS).unref();
    const end = (reason: string): void => {
      clearInterval(timer);
      resolve(reason);
    };
    void connection.closed().then((error) => end(error?.message ?? "the connection closed"));
  });
}
