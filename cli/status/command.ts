import type { Command } from "commander";
import type { Problem, ServiceInfo, Source, Stats } from "#contract/api/status-schemas.ts";
import { formatTarget } from "#runtime/network/udp-target.ts";
import { addGatewayFlags, withGateway } from "../flags/gateway-flags.ts";
import { aligned, plain, plainJson } from "../terminal/text.ts";

export function addStatusCommand(program: Command): void {
  const command = program
    .command("status")
    .description("print the services, statistics and problems of a running system")
    .option("--json", "print JSON");

  addGatewayFlags(command).action(({ json }: { json?: boolean }) =>
    withGateway(command, async (api) => {
      const { services } = await api.getServices();
      // Printed first, since they are what is wanted most when state does not answer.
      if (!json) print("Services", services.map(serviceRow));
      const [stats, { sources }, { problems }] = await Promise.all([
        api.getStats(),
        api.getSources(),
        api.getProblems(),
      ]);
      if (json) {
        console.log(plainJson({ services, stats, sources, problems }));
        return;
      }
      print("Statistics", statsRows(stats));
      print("Senders", sources.map(sourceRow));
      print("Problems", problems.map(problemRow));
    }),
  );
}

const whole = (value: number): string => Math.round(value).toLocaleString("en-US");

function serviceRow({ name, instance, version, url, ready, role }: ServiceInfo): string[] {
  return [role === "standby" ? `${name} (standby)` : name, ready ? "ready" : "not ready", version, instance, url];
}

function statsRows(stats: Stats): string[][] {
  const { connectedDrones, connectingDrones, lostDrones } = stats;
  return [
    ["Drones", `${whole(connectedDrones)} connected, ${whole(connectingDrones)} connecting, ${whole(lostDrones)} lost`],
    ["Packets", `${whole(stats.packets)}; ${whole(stats.packetsPerSecond)}/s, ${whole(stats.bytesPerSecond)} B/s`],
    ["Lost", `${whole(stats.lostPacketCount)} (${stats.packetLossPercent.toFixed(2)}%)`],
    ["Parse errors", whole(stats.parseErrors)],
    ["Latency", `${stats.averageLatencyMs.toFixed(1)} ms`],
  ];
}

function sourceRow({ address, port, protocol, demo, packetsPerSecond, packetLossPercent }: Source): string[] {
  const loss = packetLossPercent === null ? "loss unknown" : `${packetLossPercent.toFixed(2)}% lost`;
  return [
    formatTarget({ host: address, port }),
    demo ? "demo" : protocol,
    `${whole(packetsPerSecond)} packets/s`,
    loss,
  ];
}

function problemRow({ severity, code, message }: Problem): string[] {
  return [severity, code, message];
}

function print(title: string, rows: string[][]): void {
  console.log(title);
  for (const line of aligned(rows.length > 0 ? rows : [["none"]])) console.log(plain(line));
}
