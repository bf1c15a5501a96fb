import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { BackendHelloSchema, BindingService, BindRequestSchema } from "#proto";
import { SwarmState } from "../swarm/swarm-state.ts";
import { serveOwnership } from "./ownership.ts";

async function bind(fields) {
  const handlers = new Map();
  const handle = (key, handler) => handlers.set(key, handler);
  const bus = { publish() {}, subscribe: handle, respond: handle, request: vi.fn(async () => ({})) };
  const data = { open: async () => ({ save: async () => {} }) };
  const rest = { metrics: { gauge() {}, counter() {} }, peers: { onNewcomer() {} }, problems: { report() {} } };
  await serveOwnership({ bus, data, every() {}, ...rest }, new SwarmState(), { drivenChanged() {} });
  handlers.get(BackendHelloSchema)(create(BackendHelloSchema, { name: "a", epoch: "1", fixedStepS: 0.1 }));
  const request = create(BindRequestSchema, { backend: "a", droneIds: [1], ...fields });
  const binding = await handlers.get(BindingService.method.bind)(request);
  return { binding, offer: bus.request.mock.calls[0][1] };
}

const options = { speed: 2, path: [null] };
const optionsJson = JSON.stringify(options);

test.each([{ options }, { optionsJson }])("options given as %o reach a backend in both forms", async (given) => {
  expect(await bind(given)).toMatchObject({ binding: { options }, offer: { options, optionsJson } });
});

test.each(["", "[1]", "{", `${'{"a":'.repeat(40)}1${"}".repeat(40)}`])(
  "options that no Struct can hold stay off the stations' list of bindings (%#)",
  async (text) => {
    const { binding, offer } = await bind({ optionsJson: text });
    expect([binding.options, offer.options, offer.optionsJson]).toEqual([undefined, undefined, text]);
  },
);
