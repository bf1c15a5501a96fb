// A backend that lifts every drone it is given at a metre a second, in green. See docs/reference/backends.md.
// Run it from a clone, after `npm run build`: node dist/examples/rising-backend.js nats://127.0.0.1:4222
import { randomUUID } from "node:crypto";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { connect, type Msg } from "@nats-io/transport-node";
// In a project of your own, this is "swarmstage/proto".
import {
  BackendFrameSchema,
  BackendHelloSchema,
  BindingRefSchema,
  BindingStatus,
  OfferSchema,
  OwnershipSchema,
  ReplySchema,
} from "../proto/index.ts";

const NAME = "rising";
const STEP_S = 1 / 30;
const CLIMB_CM_PER_S = 100;
/** Few enough that no message here outgrows NATS's 1 MiB and travels in parts. */
const MOST_DRONES = 10_000;

const [servers = "nats://127.0.0.1:4222", prefix = "swarmstage"] = process.argv.slice(2);
const nats = await connect({ servers, maxReconnectAttempts: -1 });
const epoch = randomUUID();
const held = new Map<string, { ids: Uint8Array; positionsCm: Float32Array; sinceMs: number }>();

function on(subject: string, handle: (message: Msg) => void): void {
  nats.subscribe(`${prefix}.${subject}`, { callback: (error, message) => void (error || handle(message)) });
}

function answer(message: Msg, refusal?: string): void {
  const outcome = refusal
    ? { case: "failure" as const, value: { status: 409, detail: refusal } }
    : { case: "result" as const, value: new Uint8Array() };
  message.respond(toBinary(ReplySchema, create(ReplySchema, { outcome })));
}

function hello(leaving = false): void {
  const message = create(BackendHelloSchema, { name: NAME, epoch, fixedStepS: STEP_S, leaving });
  nats.publish(`${prefix}.backend.hello`, toBinary(BackendHelloSchema, message));
}

on(`backend.accept.${NAME}`, (message) => {
  const offer = message.headers ? undefined : fromBinary(OfferSchema, message.data);
  if (!offer || offer.ids.length / 2 > MOST_DRONES) return answer(message, `It takes ${MOST_DRONES} drones at most.`);
  // Copied, since a field may lie anywhere in its message and floats must be aligned.
  const positionsCm = new Float32Array(new Uint8Array(offer.positionsCm).buffer);
  if (positionsCm.some(Number.isNaN)) return answer(message, "It can lift only drones whose position is known.");
  held.set(offer.bindingId, { ids: offer.ids, positionsCm, sinceMs: Date.now() });
  answer(message);
});

on(`backend.release.${NAME}`, (message) => {
  held.delete(fromBinary(BindingRefSchema, message.data).id);
  answer(message);
});

// A release can be lost, so the repeated list has the last word.
on("state.ownership", (message) => {
  const { bindings } = fromBinary(OwnershipSchema, message.data);
  for (const [id, { sinceMs }] of held) {
    const stands = bindings.some((binding) => binding.id === id && binding.status === BindingStatus.BOUND);
    if (!stands && Date.now() - sinceMs > 3000) held.delete(id);
  }
});

setInterval(() => {
  for (const { ids, positionsCm } of held.values()) {
    for (let z = 2; z < positionsCm.length; z += 3) positionsCm[z] += CLIMB_CM_PER_S * STEP_S;
    const colors = Uint8Array.from({ length: ids.length * 2 }, (_, i) => (i % 2 === 1 ? 255 : 0));
    const frame = { backend: NAME, sentAtMs: Date.now(), ids, positionsCm: new Uint8Array(positionsCm.buffer), colors };
    nats.publish(`${prefix}.backend.frame`, toBinary(BackendFrameSchema, create(BackendFrameSchema, frame)));
  }
}, STEP_S * 1000);

hello();
setInterval(hello, 500);
process.once("SIGINT", async () => {
  hello(true);
  await nats.flush();
  process.exit(0);
});
