import { randomUUID } from "node:crypto";
import { type Carrier, INBOX } from "./carrier.ts";

const PROBE_MS = 500;
/** It counts probes rather than time, so that a pause of this thread is not taken for a bus failure. */
const MOST_UNANSWERED = 3;

/**
 * During a long wait, calls back if loopback probes stop returning through the carrier, as when its server hangs. A
 * wait that ends within the first interval costs only a timer. Returns the function that ends the watch.
 */
export function watchEcho(carrier: Carrier, onSilence: () => void): () => void {
  let echo: { subject: string; stopListening: () => void } | undefined;
  let unanswered = 0;
  const heard = (): void => {
    unanswered = 0;
  };
  const timer = setInterval(() => {
    if (!carrier.connected || unanswered++ >= MOST_UNANSWERED) return onSilence();
    const subject = echo?.subject ?? INBOX + randomUUID();
    echo ??= { subject, stopListening: carrier.listen(subject, heard) };
    carrier.send(subject, new Uint8Array(1));
  }, PROBE_MS);
  return () => {
    clearInterval(timer);
    echo?.stopListening();
  };
}
