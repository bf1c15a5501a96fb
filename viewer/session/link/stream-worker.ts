// The stream's thread: the socket, the decoder, and all the work that a frame costs for each drone.

import { expose, proxy } from "comlink";
import { type Attitudes, type DmxLevels, type Layer, type Roster, Stage, type StationLabel } from "#client/index.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { type DrawOptions, FrameSender, REVIEW_EVERY_MS } from "../frames/frame-sender.ts";
import { LastPicture } from "../frames/last-picture.ts";
import { followProgrammeSource } from "../frames/programme-source.ts";
import { type FrameRequest, RELAYED, type StreamUpdate, SWARMS, type SwarmName } from "./stream-messages.ts";

export type Connect = typeof connect;
export type StreamCalls = ReturnType<typeof follow>;

/** The page takes a worker that stays silent for much longer to have died. */
const REPORT_EVERY_MS = 1000;

expose(connect);
// The page is told of an uncaught error, and starts a new worker; of a rejection it would not be.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));

/** The page makes the ports, so that it can call at once, without waiting for an answer. */
function connect(
  gatewayUrl: string,
  station: StationLabel,
  layer: Layer,
  callPort: MessagePort,
  framePort: MessagePort,
): void {
  expose(follow(gatewayUrl, station, layer, framePort), callPort);
}

function follow(gatewayUrl: string, station: StationLabel, layer: Layer, framePort: MessagePort) {
  // Or a page that has hung would be listed as a station that keeps up, and its updates would pile up.
  const isHeldUp = (): boolean => senders.frame.isPageHung;
  const stage = new Stage(gatewayUrl, { station, layers: [layer], isHeldUp });
  const pageClock = new RemoteClock();
  const pending: Pick<StreamUpdate, "events" | "transfers"> = { events: [], transfers: [] };
  let roster: Roster | undefined;
  /** They come as often as frames do, and so wait for the next transfer. */
  let attitudes: Attitudes | undefined;
  /** Of several that come before the next message, the page needs only the last. */
  let dmx: DmxLevels | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  let postedAtMs = 0;
  const lastPicture = new LastPicture();
  let keepsLastPicture = false;
  /** Of the gateway that sent the picture: its age is told by that clock, whatever gateway answers later. */
  let gatewayAheadMs = 0;
  const followLastPicture = (): void => {
    senders.frame.isWithholding = keepsLastPicture && lastPicture.isKept;
  };

  const post = (): void => {
    postedAtMs = nowMs();
    if (!senders.frame.isWithholding) gatewayAheadMs = stage.now() - postedAtMs;
    clearTimeout(timer);
    timer = undefined;
    if (attitudes) pending.events.push({ name: "attitudes", value: attitudes });
    if (dmx) pending.events.push({ name: "dmx", value: dmx });
    attitudes = dmx = undefined;
    const message: StreamUpdate = {
      ...pending,
      workerMs: postedAtMs,
      gatewayMs: postedAtMs + gatewayAheadMs,
      lastFailure: stage.lastFailure,
    };
    framePort.postMessage(message, { transfer: pending.transfers.map(({ transfer }) => transfer.buffer) });
    pending.events.length = pending.transfers.length = 0;
  };
  const senderOf = (name: SwarmName): FrameSender =>
    new FrameSender({
      pageMs: () => performance.now() - pageClock.offsetMs,
      gatewayMs: () => stage.now(),
      deliver(transfer) {
        pending.transfers.push({ name, transfer });
        post();
      },
    });
  const senders = { frame: senderOf("frame"), plan: senderOf("plan") };
  const markLost = (): void => {
    if (roster) senders.frame.setLost(roster.lostIds, roster.lostPositionsCm, roster.lostHeardAtMs);
  };

  // Before the senders take the frame.
  stage.on("frame", (frame) => {
    lastPicture.see(frame);
    followLastPicture();
  });
  stage.on("connection", (isOpen) => {
    if (isOpen) return;
    lastPicture.noteDisconnection();
    dmx = undefined;
  });
  stage.on("status", (status) => lastPicture.seeStatus(status));
  const takeAttitudes = (latest: Attitudes): void => {
    attitudes = latest;
  };
  if (layer === "programme") {
    senders.frame.hidesStale = true;
    followProgrammeSource(stage, (frame) => senders.frame.take(frame), takeAttitudes);
  } else {
    for (const name of SWARMS) stage.on(name, (frame) => senders[name].take(frame));
    stage.on("attitudes", takeAttitudes);
  }
  for (const name of RELAYED) {
    stage.on(name, (value) => {
      pending.events.push({ name, value });
      // Events come in bursts, and each message costs the page a task.
      timer ??= setTimeout(post);
    });
  }
  stage.on("dmx", (latest) => {
    dmx = latest;
    timer ??= setTimeout(post);
  });
  stage.on("roster", (latest) => {
    roster = latest;
    if (senders.frame.drawOptions.stoppedAtMs !== undefined) return;
    markLost();
    senders.frame.review();
  });
  setInterval(() => {
    lastPicture.review(stage.now());
    followLastPicture();
    for (const name of SWARMS) senders[name].review();
    if (attitudes || nowMs() - postedAtMs > REPORT_EVERY_MS) post();
  }, REVIEW_EVERY_MS);

  framePort.onmessage = ({ data: { name, buffers, pageMs } }: MessageEvent<FrameRequest>) => {
    pageClock.observe(pageMs, performance.now());
    senders[name].ask(buffers);
  };
  return {
    stage: proxy(stage),
    keepLastPicture(isOn: boolean): void {
      keepsLastPicture = isOn;
      followLastPicture();
    },
    setDrawOptions(options: DrawOptions, pageMs: number): void {
      pageClock.observe(pageMs, performance.now());
      if (options.stoppedAtMs !== senders.frame.drawOptions.stoppedAtMs) markLost();
      senders.frame.drawOptions = options;
      senders.plan.drawOptions.smoothing = options.smoothing;
      senders.frame.review();
    },
  };
}
