// A backend that lifts every drone it is given at a metre a second, in green. See docs/reference/backends.md.
// It reads the .proto files at start-up, so it needs no generated code: only protobufjs and the NATS client.
// Run it from a clone, after `npm run build`: node dist/examples/rising-backend.js nats://127.0.0.1:4222
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { connect, type Msg } from "@nats-io/transport-node";
import protobuf from "protobufjs";

const NAME = "rising";
const STEP_S = 1 / 30;
const CLIMB_CM_PER_S = 100;
/** Keeps every message under NATS's 1 MiB, above which it would arrive in parts. */
const MOST_DRONES = 10_000;
/** A list of bindings that was published before an offer may still arrive this long after it. */
const SETTLE_MS = 3000;

// This finds proto/ in a clone, and in a project that has installed swarmstage. Imports are relative to that folder,
// except for Google's own files, which come with protobufjs.
const protoFolder = new URL("proto/", import.meta.resolve("swarmstage/package.json"));
const root = new protobuf.Root();
root.resolvePath = (_importer, path) =>
  fileURLToPath(path.startsWith("google/") ? import.meta.resolve(`protobufjs/${path}`) : new URL(path, protoFolder));
root.loadSync("swarmstage/v1/backend.proto").resolveAll();
const typeOf = (name: string): protobuf.Type => root.lookupType(`swarmstage.v1.${name}`);
const { BINDING_STATUS_BOUND } = root.lookupEnum("swarmstage.v1.BindingStatus").values;

const [servers = "nats://127.0.0.1:4222", prefix = "swarmstage"] = process.argv.slice(2);
const nats = await connect({ servers, maxReconnectAttempts: -1 });
const epoch = randomUUID();
const accepted = new Map<string, { ids: Uint8Array; positionsCm: Float32Array; sinceMs: number }>();

/** Each published message names its subject in an option. */
function publish(name: string, fields: object): void {
  const type = typeOf(name);
  nats.publish(`${prefix}.${type.getOption("(subject)")}`, type.encode(fields).finish());
}

function subscribe(subject: string, handle: (message: Msg) => void): void {
  nats.subscribe(`${prefix}.${subject}`, { callback: (error, message) => void (error || handle(message)) });
}

function decode<Fields>(name: string, { data }: Msg): Fields {
  return typeOf(name).decode(data) as Fields;
}

function answer(request: Msg, refusal?: string): void {
  const reply = refusal ? { failure: { status: 409, detail: refusal } } : { result: new Uint8Array() };
  request.respond(typeOf("Reply").encode(reply).finish());
}

function hello(leaving = false): void {
  publish("BackendHello", { name: NAME, epoch, fixedStepS: STEP_S, leaving });
}

subscribe(`backend.accept.${NAME}`, (request) => {
  type Offer = { bindingId: string; ids: Uint8Array; positionsCm: Uint8Array };
  // Only a message that was split into parts has headers.
  const offer = request.headers ? undefined : decode<Offer>("Offer", request);
  if (!offer || offer.ids.length / 2 > MOST_DRONES) return answer(request, `It takes ${MOST_DRONES} drones at most.`);
  // Copied, since a field may lie anywhere in its message and floats must be aligned.
  const positionsCm = new Float32Array(new Uint8Array(offer.positionsCm).buffer);
  if (positionsCm.some(Number.isNaN)) return answer(request, "It can lift only drones whose position is known.");
  accepted.set(offer.bindingId, { ids: offer.ids, positionsCm, sinceMs: Date.now() });
  answer(request);
});

subscribe(`backend.release.${NAME}`, (request) => {
  accepted.delete(decode<{ id: string }>("BindingRef", request).id);
  answer(request);
});

// A release can be lost, so also drop any binding that state no longer lists as bound.
subscribe("state.ownership", (message) => {
  const { bindings } = decode<{ bindings: Array<{ id: string; status: number }> }>("Ownership", message);
  for (const [id, { sinceMs }] of accepted) {
    const isBound = bindings.some((binding) => binding.id === id && binding.status === BINDING_STATUS_BOUND);
    if (!isBound && Date.now() - sinceMs > SETTLE_MS) accepted.delete(id);
  }
});

setInterval(() => {
  for (const { ids, positionsCm } of accepted.values()) {
    for (let z = 2; z < positionsCm.length; z += 3) positionsCm[z] += CLIMB_CM_PER_S * STEP_S;
    // Red, green, blue and brightness for each id of two bytes.
    const colors = Uint8Array.from({ length: ids.length * 2 }, (_, i) => (i % 2 === 1 ? 255 : 0));
    const frame = { backend: NAME, sentAtMs: Date.now(), ids, positionsCm: new Uint8Array(positionsCm.buffer), colors };
    publish("BackendFrame", frame);
  }
}, STEP_S * 1000);

hello();
setInterval(hello, 500);
process.once("SIGINT", async () => {
  hello(true);
  await nats.flush();
  process.exit(0);
});
