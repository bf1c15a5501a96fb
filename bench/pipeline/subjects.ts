import { once } from "node:events";
import wsProtocol from "@foxglove/ws-protocol";
import { WebSocket } from "ws";
import { connect } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { HEADER_BYTES } from "#formats/ldlink/format.ts";
import { type BUSES, startStage, type TestStage } from "#kit/stage.ts";
import { startChild } from "../child.ts";
import type { Greeting } from "./drain-process.ts";
import type { ForwarderAnswer } from "./forwarder.ts";

const ENTRY_BYTES = 18;
/** An opcode, the subscription and a time. */
const FOXGLOVE_HEADER_BYTES = 13;

/** A decoded frame of drones 0 to `count - 1`, by id. */
export interface Picture {
  count: number;
  positionsCm: Float32Array;
  colors: Uint8Array;
}

/** Something that takes LDLink in and gives stations a stream. */
export interface Subject {
  udpPort: number;
  streamUrl: string;
  greeting?: Greeting | undefined;
  /** Connects the one station that decodes. Resolves to the function that disconnects it. */
  watch(onPicture: (picture: Picture) => void): Promise<() => void>;
  stop(): Promise<unknown>;
}

export async function startSwarmstage(bus: (typeof BUSES)[number]): Promise<Subject & { stage: TestStage }> {
  const stage = await startStage({ bus });
  return { stage, ...subjectOf(stage) };
}

export function subjectOf({ url, udpPort, stop }: Pick<TestStage, "url" | "udpPort" | "stop">): Subject {
  return {
    udpPort,
    streamUrl: `${url.replace("http", "ws")}/api/v1/stream`,
    async watch(onPicture) {
      const station = await connect(url);
      station.on("frame", onPicture);
      return () => station.close();
    },
    stop,
  };
}

export function startRelay(): Promise<Subject> {
  return startForwarder("./relay-process.js", 0);
}

export function startFoxglove(): Promise<Subject> {
  return startForwarder("./foxglove-process.js", FOXGLOVE_HEADER_BYTES, {
    protocol: wsProtocol.FoxgloveServer.SUPPORTED_SUBPROTOCOL,
    text: JSON.stringify({ op: "subscribe", subscriptions: [{ id: 1, channelId: 1 }] }),
  });
}

async function startForwarder(file: string, headerBytes: number, greeting?: Greeting): Promise<Subject> {
  const forwarder = startChild<ForwarderAnswer>(new URL(file, import.meta.url), {});
  const { url, udpPort } = await forwarder.next();
  const picture = { count: 0, positionsCm: new Float32Array(MAX_DRONES * 3), colors: new Uint8Array(MAX_DRONES * 4) };
  return {
    udpPort,
    streamUrl: url,
    greeting,
    async watch(onPicture) {
      const socket = new WebSocket(url, greeting?.protocol);
      socket.on("message", (message: Buffer, isBinary) => {
        if (isBinary) onPicture(decodeRaw(message.subarray(headerBytes), picture));
      });
      await once(socket, "open");
      if (greeting) socket.send(greeting.text);
      return () => socket.terminate();
    },
    stop: forwarder.stop,
  };
}

function decodeRaw(frame: Buffer, picture: Picture): Picture {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const colors = new Uint32Array(picture.colors.buffer);
  picture.count = 0;
  for (let offset = 0; offset < frame.length; ) {
    const end = offset + HEADER_BYTES + view.getUint16(offset + 9, true);
    for (offset += HEADER_BYTES; offset < end; offset += ENTRY_BYTES, picture.count++) {
      const id = view.getUint16(offset, true);
      for (let axis = 0; axis < 3; axis++) {
        picture.positionsCm[id * 3 + axis] = view.getFloat32(offset + 2 + axis * 4, true) * 100;
      }
      colors[id] = view.getUint32(offset + 14, true);
    }
  }
  return picture;
}
