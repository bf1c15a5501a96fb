// A real desk, multicast and the usual ports. The file runs itself again in a network namespace that has only loopback,
// so that no default can reach a network.
import { writeFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { DMX_PORTS } from "#contract/limits/dmx-limits.ts";
import { timecodeAt } from "#core/time/timecode.ts";
import { writeArtTimecode } from "#formats/art-net/art-timecode.ts";
import { multicastGroupOf } from "#formats/sacn/sacn.ts";
import { ART_POLL, artDmx, sacn } from "#kit/dmx.ts";
import { Program } from "#kit/program.ts";
import { type StageOptions, startStage, type TestStage } from "#kit/stage.ts";
import { holdPort } from "#kit/udp.ts";
import { until } from "#kit/until.ts";
import { PLAIN_MOVING_HEAD } from "#model/lighting/built-in-profiles.ts";

const LOOPBACK = "127.0.0.1";
const BOTH_PORTS = ["--dmx-artnet-port", `${DMX_PORTS.artnet}`, "--dmx-sacn-port", `${DMX_PORTS.sacn}`];
const OUTPUTS = {
  artnet: `<Output Plugin="ArtNet" UID="${LOOPBACK}" Line="0"><PluginParameters outputIP="${LOOPBACK}"/></Output>`,
  sacn: `<Output Plugin="E1.31" UID="${LOOPBACK}" Line="0"><PluginParameters multicast="0" ucastIP="${LOOPBACK}"/></Output>`,
};
const isIsolated = process.env.SWARMSTAGE_TEST_ISOLATED === "true";

async function openStage(options: StageOptions): Promise<TestStage> {
  const stage = await startStage(options);
  onTestFinished(() => stage.stop());
  return stage;
}

function addHead({ api }: TestStage, universe: number): Promise<unknown> {
  return api.addFixtures({ body: { profile: PLAIN_MOVING_HEAD.name, universe, address: 1 } });
}

/** QLC+ with one scene, which it plays from the start. */
async function startDesk(folder: string, output: string, levels: number[]): Promise<Program> {
  const path = join(folder, "desk.qxw");
  await writeFile(
    path,
    `<!DOCTYPE Workspace>
    <Workspace><Creator><Name>Q Light Controller Plus</Name><Version>4.12.6</Version></Creator>
      <Engine Autostart="0">
        <InputOutputMap><Universe Name="Stage" ID="0">${output}</Universe></InputOutputMap>
        <Fixture><Manufacturer>Generic</Manufacturer><Model>Generic</Model><Mode>Generic</Mode><ID>0</ID><Name>Head</Name>
          <Universe>0</Universe><Address>0</Address><Channels>${levels.length}</Channels></Fixture>
        <Function ID="0" Type="Scene" Name="Look"><FixtureVal ID="0">${[...levels.entries()].flat()}</FixtureVal></Function>
      </Engine>
    </Workspace>`,
  );
  const flags = ["--nowm", "--nogui", "--operate", "--open", path];
  const desk = new Program(process.env.SWARMSTAGE_QLCPLUS ?? "qlcplus", flags, {
    QT_QPA_PLATFORM: "offscreen",
    HOME: folder,
  });
  onTestFinished(async () => void (await desk.stop("SIGKILL")));
  return desk;
}

if (!isIsolated)
  test("lighting desks are heard in a network namespace of their own", { timeout: 300_000 }, async () => {
    const { SWARMSTAGE_UNSHARE: unshare = "unshare", SWARMSTAGE_IP: ip = "ip" } = process.env;
    const script =
      'ip="$1"; shift; "$ip" link set lo up multicast on && "$ip" route add 224.0.0.0/4 dev lo && exec "$@"';
    const vitest = ["node_modules/vitest/vitest.mjs", "run", "--config", "test/deployment/vitest.config.ts"];
    const command = [process.execPath, ...vitest, fileURLToPath(import.meta.url)];
    const run = new Program(unshare, ["--map-root-user", "--net", "sh", "-c", script, "sh", ip, ...command], {
      ...process.env,
      SWARMSTAGE_TEST_ISOLATED: "true",
      NO_COLOR: "1",
    });
    onTestFinished(async () => void (await run.stop()));
    expect(await run.exited, run.output).toBe(0);
    expect(run.output).toMatch(/✓.*QLC\+ moves a head/);
  });

if (isIsolated)
  describe("with only loopback", () => {
    beforeAll(() => expect(Object.keys(networkInterfaces())).toEqual(["lo"]));

    test.each([
      // Pan and tilt in two slots each, dimmer, strobe, zoom, red, green, blue.
      ["artnet", [255, 255, 0, 0, 255, 0, 0, 255, 0, 0], { panDeg: 270, tiltDeg: -135, color: { r: 1, g: 0, b: 0 } }],
      ["sacn", [0, 0, 255, 255, 255, 0, 0, 0, 0, 255], { panDeg: -270, tiltDeg: 135, color: { r: 0, g: 0, b: 1 } }],
    ] as const)("QLC+ moves a head by %s, which is unknown before and after", async (protocol, levels, wanted) => {
      const stage = await openStage({ flags: BOTH_PORTS });
      const head = async () => (await stage.api.getRigState()).fixtures[0];
      const headIs = (state: object) => expect.poll(head, { timeout: 30_000 }).toMatchObject(state);
      await addHead(stage, 1);
      await headIs({ intensity: null, panDeg: null });

      const desk = await startDesk(stage.dataDir, OUTPUTS[protocol], [...levels]);
      await headIs({ intensity: 1, ...wanted });
      const [{ universes, dropped }] = (await stage.api.getDmx()).inputs;
      expect(universes).toMatchObject([{ universe: 1, isInRig: true, sources: [{ protocol, state: "winning" }] }]);
      expect(dropped).toEqual({});

      await desk.stop("SIGKILL");
      await headIs({ intensity: null, panDeg: null });
      await until("the problem", async () =>
        (await stage.api.getProblems()).problems.some(({ code }) => code === "dmxDeskSilent"),
      );
    });

    test.each(["0.0.0.0", LOOPBACK])(
      "on %s, a rig's 30 universes are announced, and each is heard once by multicast",
      async (bind) => {
        const stage = await openStage({ flags: [...BOTH_PORTS, "--udp-bind", bind] });
        const numbers = Array.from({ length: 30 }, (_, index) => 250 + index);
        for (const universe of numbers) await addHead(stage, universe);
        const { socket } = await holdPort();
        socket.setMulticastInterface(LOOPBACK);
        const input = await until("every universe", async () => {
          for (const universe of numbers) socket.send(sacn(universe, [1]), DMX_PORTS.sacn, multicastGroupOf(universe));
          const [now] = (await stage.api.getDmx()).inputs;
          return now.universes.filter(({ isHeard }) => isHeard).length === numbers.length && now;
        });
        expect(input.dropped).toEqual({});

        const announced: number[] = [];
        socket.on("message", (reply) => {
          for (const low of reply.subarray(190, 190 + reply[173]))
            announced.push((reply[18] << 8) | (reply[19] << 4) | low);
        });
        socket.send(ART_POLL, DMX_PORTS.artnet, LOOPBACK);
        await expect.poll(() => announced, { timeout: 20_000 }).toEqual(numbers.map((universe) => universe - 1));
      },
    );

    test.each([
      { udpBind: "0.0.0.0", timecodeBind: "0.0.0.0", dmx: [1, 2], timecode: [1, 2] },
      { udpBind: "0.0.0.0", timecodeBind: "127.0.0.2", dmx: [1, 2], timecode: [2] },
      { udpBind: "127.0.0.2", timecodeBind: "0.0.0.0", dmx: [2], timecode: [1, 2] },
    ])("DMX on $udpBind and timecode on $timecodeBind each get what is sent to their own address", async (wanted) => {
      const binds = ["--udp-bind", wanted.udpBind, "--timecode-bind", wanted.timecodeBind];
      const { api } = await openStage({ bus: "nats", flags: [...BOTH_PORTS, "--timecode-port", "6454", ...binds] });
      const { socket } = await holdPort();
      await until("DMX and timecode", async () => {
        for (const host of [2, 1]) {
          socket.send(artDmx(host - 1, [1, 1]), DMX_PORTS.artnet, `127.0.0.${host}`);
          socket.send(writeArtTimecode(timecodeAt(host * 60, 25), host - 1), DMX_PORTS.artnet, `127.0.0.${host}`);
        }
        const { last, ignored } = (await api.getShowControl()).timecode.status;
        // Stream 0 goes to the first address and is read; stream 1 goes to the second and is listed as ignored.
        expect([last ? [1] : [], ignored ? [2] : []].flat()).toEqual(wanted.timecode);
        expect((await api.getDmx()).inputs[0].universes.map(({ universe }) => universe)).toEqual(wanted.dmx);
        return true;
      });
    });

    test("with --timecode-listener ingest, timecode comes through ingest although DMX is off", async () => {
      const { api } = await openStage({ bus: "nats", flags: ["--timecode-listener", "ingest"] });
      await api.patchShowControl({ timecode: { enabled: true } });
      const { socket } = await holdPort();
      const pidOf = async (name: string) =>
        (await api.getServices()).services.find((one) => one.name === name)?.instance;
      const ingestPid = (await pidOf("ingest"))?.split("-").at(-1);
      await until("ingest to be the only listener", async () => {
        const sockets = new Program("ss", ["-Hulpn", "sport = :6454"]);
        await sockets.exited;
        return `${sockets.stdout.match(/(?<=pid=)\d+/g)}` === ingestPid;
      });
      await until("timecode", async () => {
        socket.send(writeArtTimecode(timecodeAt(60, 25)), DMX_PORTS.artnet, LOOPBACK);
        return (await api.getShowControl()).timecode.status.last?.timecode === "00:01:00:00";
      });
    });
  });
