import { Clients } from "./clients.ts";
import { Machines } from "./machines.ts";
import { Network } from "./network.ts";
import { Performance } from "./performance.ts";

export interface Venue {
  machines: Machines;
  show: Performance;
  /** Not started yet. */
  clients: Clients;
  stop(): Promise<void>;
}

/** Three machines under 10,000 drones, playing and recording. */
export async function startVenue(): Promise<Venue> {
  const network = await Network.make();
  const machines = new Machines(network);
  const [show, clients] = [new Performance(machines), new Clients(machines)];
  const stop = async (): Promise<void> => {
    show.stop();
    void clients.stop();
    await network.remove();
  };
  try {
    await machines.startAll();
    await show.start();
    return { machines, show, clients, stop };
  } catch (error) {
    console.error(machines.logs);
    await stop();
    throw error;
  }
}
