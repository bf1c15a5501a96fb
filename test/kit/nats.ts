import { Program } from "./program.ts";

export interface Nats {
  url: string;
  port: number;
  program: Program;
  stop(): Promise<unknown>;
}

/** Starts a real `nats-server` on loopback: on a free port, unless one is given. */
export async function startNats(wantedPort = -1): Promise<Nats> {
  const command = process.env.SWARMSTAGE_NATS_SERVER ?? "nats-server";
  const program = new Program(command, ["--addr", "127.0.0.1", "--port", String(wantedPort)]);
  const [, port] = await program.printed(/client connections on 127\.0\.0\.1:(\d+)[\s\S]*Server is ready/);
  return { url: `nats://127.0.0.1:${port}`, port: Number(port), program, stop: () => program.stop() };
}
