import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { useStage } from "#kit/fixtures.ts";
import { COMMAND, dronePacket, hex, POLL, range, STATE, SYNC } from "#kit/ldlink-packets.ts";
import { Sender } from "#kit/sender.ts";
import { metric, startStage, type TestStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

async function openSender(stage: TestStage) {
  const sender = await Sender.open(stage.udpPort);
  onTestFinished(() => sender.close());
  return sender;
}

describe("a running stage", async () => {
  const stage = await useStage({ flags: ["--no-demo", "--stage-name", "外滩 Bund", "--heartbeat-timeout", "30"] });

  const sourceOf = (sender: Sender, packets: number) =>
    until(`a source with ${packets} packets`, async () => {
      const { sources } = await stage.api.getSources();
      return sources.find((source) => source.port === sender.socket.address().port && source.packets === packets);
    });
  const problem = (code: string) =>
    until(code, async () => (await stage.api.getProblems()).problems.find((found) => found.code === code));

  test("shows a drone from a single packet without Sync, and counts it in the answer to a Poll", async () => {
    const sender = await openSender(stage);
    await stage.api.clearDrones();
    await sender.raw(hex("4c444c4b 01 30 0100 00 1100 00 2c 0000c03f 000000c0 0000f041 ff8000ff"));
    expect(await until("drone 300", () => stage.api.getDrone(300))).toMatchObject({
      positionCm: { x: 150, y: -200, z: 3000 },
      led: { r: 255, g: 128, b: 0, brightness: 255 },
    });

    const replies: Buffer[] = [];
    sender.socket.on("message", (reply) => replies.push(reply));
    const reply = await until("a PollReply that counts the drone", async () => {
      await sender.packet(POLL);
      return replies.find((bytes) => bytes.readUInt32LE(12) === 1);
    });
    expect(reply.subarray(0, 8)).toEqual(hex("4c444c4b 01 61 0000"));
    expect(reply.subarray(9)).toEqual(hex("1400 00 01000000 e5a496 e6bba9 20 42756e64 0000000000"));
  });

  test("counts each sender's loss apart, and names the one that loses", async () => {
    const [clean, lossy, constant] = [await openSender(stage), await openSender(stage), await openSender(stage)];
    for (const i of range(40)) {
      const numbered = (sequence: number, id: number) => dronePacket({ opcode: STATE, sequence }, [id]);
      // Both sides of a gap share a datagram, so that no pause of the test can pass for a restart.
      if (i % 20 === 9) await lossy.raw(Buffer.concat([numbered(i, 1100 + i), numbered(i + 2, 1102 + i)]));
      else if (i % 20 !== 10 && i % 20 !== 11) await lossy.raw(numbered(i, 1100 + i));
      await clean.raw(numbered(240 + i, 1000 + i));
      await constant.raw(numbered(0, 1200 + i));
    }
    expect(await sourceOf(clean, 40)).toMatchObject({ sequenceHabit: "packet", lostPacketCount: 0 });
    expect(await sourceOf(lossy, 38)).toMatchObject({ lostPacketCount: 2, packetLossPercent: 5 });
    expect(await sourceOf(constant, 40)).toMatchObject({ sequenceHabit: "constant", lostPacketCount: null });
    expect((await problem("packetLoss")).message).toContain(`127.0.0.1:${lossy.socket.address().port}`);
  });

  test("explains bad packets, and counts them and Commands in its metrics", async () => {
    const sender = await openSender(stage);
    await sender.packet(COMMAND, Buffer.from("land"));
    await sender.raw(Buffer.alloc(0));
    await sender.raw(hex("4c444c4b 01 10 0000 00 0600 0100 ff8000ff"));
    expect((await sourceOf(sender, 3)).errors).toEqual({ tooShort: 1, missingReservedByte: 1 });
    expect((await problem("parseErrors")).message).toContain("reserved byte");

    const text = await stage.metrics("ingest");
    expect(metric(text, 'swarmstage_ingest_parse_errors_total{reason="missingReservedByte"}')).toBe(1);
    expect(metric(text, "swarmstage_ingest_commands_total")).toBe(1);
    expect(metric(text, "swarmstage_ingest_receive_buffer_bytes")).toBeGreaterThan(0);
  });
});

test("the demo outlives junk and a Poll, and clears itself at the first real packet", async () => {
  const stage = await startStage({ flags: ["--demo", "--demo-drones", "50"] });
  onTestFinished(() => stage.stop());
  const sender = await openSender(stage);
  await until("the demo's drones", async () => (await stage.api.getDroneIds()).ids.length === 50);

  await sender.raw(Buffer.from("junk"));
  await Promise.all([once(sender.socket, "message"), sender.packet(POLL)]);
  const demoFlags = async () => (await stage.api.getSources()).sources.map(({ demo }) => demo).sort();
  await until("the demo beside the other sender", async () => String(await demoFlags()) === "false,true");

  await sender.raw(dronePacket({ opcode: STATE }, [7]));
  await sender.packet(SYNC);
  await until("only the real drone", async () => String((await stage.api.getDroneIds()).ids) === "7");
  await until("only the real sender", async () => String(await demoFlags()) === "false");
});
