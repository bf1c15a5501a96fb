// What any Node program pays for a feed before it does anything with it.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import type { Feed } from "./feeds.ts";

const SECONDS = 2;

/** The share of a core, in percent, that receiving its datagrams takes, or reading its lines and parsing their JSON. */
export async function baselinePercent({ start }: Feed): Promise<number> {
  const udp = createSocket("udp4").on("message", () => {});
  await once(udp.bind(0, "127.0.0.1"), "listening");
  const { child, server } = await start({ seconds: SECONDS, faultsFromS: SECONDS }, udp.address().port);
  const tcp = server && connect(server);
  if (tcp) createInterface({ input: tcp }).on("line", (line) => JSON.parse(line));
  try {
    const before = process.cpuUsage();
    child.tell();
    await child.next();
    const { user, system } = process.cpuUsage(before);
    return (100 * (user + system)) / 1e6 / SECONDS;
  } finally {
    udp.close();
    tcp?.destroy();
    await child.stop();
  }
}
