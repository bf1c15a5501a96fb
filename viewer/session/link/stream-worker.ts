// The stream's thread: the socket, the decoder, and all the work that a frame costs for each drone.
import { type Attitudes, type Roster, Stage } from "#client/index.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { FrameSender, REVIEW_EVERY_MS } from "../frames/frame-sender.ts";
import { type News, type Opening, RELAYED, SWARMS, type SwarmName, type TimedOrder } from "./stream-messages.ts";

self.onmessage = ({ data }: MessageEvent<Opening>) => follow(data);

function follow({ gatewayUrl, station }: Opening): void {
  // Or a page that has hung would be listed as a station that keeps up, and its news would pile up.
  const isHeldUp = (): boolean => senders.frame.isPageHung;
  const stage = new Stage(gatewayUrl, { station, layers: ["ghosts"], isHeldUp });
  const pageClock = new RemoteClock();
  const news: Pick<News, "events" | "transfers"> = { events: [], transfers: [] };
  let roster: Roster | undefined;
  /** They come as often as frames do, and so wait for the next transfer. */
  let attitudes: Attitudes | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const post = (): void => {
    clearTimeout(timer);
    timer = undefined;
    if (attitudes) news.events.push({ name: "attitudes", value: attitudes });
    attitudes = undefined;
    const message: News = { ...news, workerMs: nowMs(), gatewayMs: stage.now(), lastFailure: stage.lastFailure };
    postMessage(message, { transfer: news.transfers.map(({ transfer }) => transfer.buffer) });
    news.events.length = news.transfers.length = 0;
  };
  const senderOf = (name: SwarmName): FrameSender =>
    new FrameSender({
      pageMs: () => performance.now() - pageClock.offsetMs,
      gatewayMs: () => stage.now(),
      deliver(transfer) {
        news.transfers.push({ name, transfer });
        post();
      },
    });
  const senders = { frame: senderOf("frame"), plan: senderOf("plan") };
  const markLost = (): void => {
    if (roster) senders.frame.setLost(roster.lostIds, roster.lostPositionsCm);
  };

  for (const name of SWARMS) stage.on(name, (frame) => senders[name].take(frame));
  for (const name of RELAYED) {
    stage.on(name, (value) => {
      news.events.push({ name, value });
      // Events come in bursts, and each message costs the page a task.
      timer ??= setTimeout(post);
    });
  }
  stage.on("attitudes", (latest) => (attitudes = latest));
  stage.on("roster", (latest) => {
    roster = latest;
    if (senders.frame.steering.stoppedAtMs !== undefined) return;
    markLost();
    senders.frame.review();
  });
  let toldFailure = stage.lastFailure;
  setInterval(() => {
    for (const name of SWARMS) senders[name].review();
    if (attitudes || toldFailure !== stage.lastFailure) post();
    toldFailure = stage.lastFailure;
  }, REVIEW_EVERY_MS);

  self.onmessage = ({ data: order }: MessageEvent<TimedOrder>) => {
    pageClock.observe(order.pageMs, performance.now());
    switch (order.kind) {
      case "ask":
        return senders[order.name].ask(order.buffers);
      case "steer":
        if (order.steering.stoppedAtMs !== senders.frame.steering.stoppedAtMs) markLost();
        senders.frame.steering = order.steering;
        senders.plan.steering.smoothing = order.steering.smoothing;
        return senders.frame.review();
      case "watchAttitudes":
        return stage.watchAttitudes(order.ids);
      case "describe":
        return stage.describe(order.change);
      case "shareCamera":
        return stage.shareCamera(order.view, order.viaIds);
      default:
        return stage[order.kind]();
    }
  };
}
