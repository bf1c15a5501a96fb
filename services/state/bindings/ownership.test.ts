import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { BackendHelloSchema, BindingService, BindRequestSchema } from "#proto";
import { SwarmState } from "../swarm/swarm-state.ts";
import { serveOwnership } from "./ownership.ts";

async function bind(fields) {
  const handlers = new Map();
  const handle = (key, handler) => handlers.set(key, handler);
  const bus = { publish() {}, subscribe: handle, respond: handle, request: vi.fn(async () => ({})) };
  const data = { admit: async () => {}, open: async () => ({ save: async () => {} }) };
  const rest = { metrics: { gauge() {}, counter() {} }, peers: { onNewcomer() {} }, problems: { report() {} } };
  await serveOwnership({ bus, data, every() {}, ...rest }, new SwarmState(), { drivenChanged() {} });
  handlers.get(BackendHelloSchema)(create(BackendHelloSchema, { name: "a", epoch: "1", fixedStepS: 0.1 }));
  const request = create(BindRequestSchema, { backend: "a", droneIds: [1], ...fields });
  const binding = await handlers.get(BindingService.method.bind)(request);
  return { binding, offer: bus.request.mock.calls[0][1] };
}

test("a binding's options reach its backend", async () => {
  const options = { speed: 2, path: [null] };
  expect(await bind({ options })).toMatchObject({ binding: { options }, offer: { options } });
});

test("options that are nested too deeply to decode stay off the stations' list of bindings", async () => {
  const { binding } = await bind({ options: JSON.parse(`${'{"a":'.repeat(40)}1${"}".repeat(40)}`) });
  expect(binding).toMatchObject({ backend: "a", options: undefined });
});
