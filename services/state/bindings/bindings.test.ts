import { create } from "@bufbuild/protobuf";
import fc from "fast-check";
import { expect, test } from "vitest";
import { generalMessages } from "#contract/messages/general.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { BackendHelloSchema, BindingStatus } from "#proto";
import { Bindings } from "./bindings.ts";

const AIRCRAFT = 5;
const DRONES = [0, 1, 2, 3, 4, AIRCRAFT];

function setUp(stored) {
  const world = { owners: new Map(), offers: 0, released: [], answer: async (_binding) => {} };
  const bindings = new Bindings(
    {
      isAircraft: (id) => id === AIRCRAFT,
      offer: (binding) => world.answer(binding, world.offers++),
      release: ({ id }) => world.released.push(id),
      assign(ids, backend) {
        for (const id of ids) {
          // A drone never passes from one backend straight to another.
          expect(world.owners.has(id)).toBe(!backend);
          if (backend) world.owners.set(id, backend.name);
          else world.owners.delete(id);
        }
      },
      changed: async () => {},
    },
    stored,
  );
  const hello = (name, more = {}, atMs = 0) =>
    bindings.hear(create(BackendHelloSchema, { name, epoch: "1", fixedStepS: 0.01, ...more }), atMs);
  const bind = (backend, droneIds, more = {}) =>
    bindings.bind({ backend, droneIds, overrideAircraft: false, optionsJson: "", ...more });
  return { bindings, world, hello, bind };
}

test("the four checks run in order, and each names its cause", async () => {
  const { hello, bind, world } = setUp();
  await hello("slow", { fixedStepS: 101 });
  await hello("good");
  const refusal = (backend, ids) => bind(backend, ids).catch((error) => `${error.bindingStatus}: ${error.message}`);
  expect(await refusal("absent", [70_000])).toMatch(/^backendMissing.*good, slow/);
  expect(await refusal("slow", [1, 70_000])).toMatch(/^rejected: Drone 70000 is not a valid id/);
  expect(await refusal("slow", [1, 1])).toMatch(/Drone 1 is listed twice/);
  expect(await refusal("slow", [AIRCRAFT])).toMatch(/Drone 5 is a real aircraft.*overrideAircraft/);
  expect(await refusal("slow", [1])).toMatch(/^rejected.*fixed step of 101/);
  expect(world.offers).toBe(0);

  world.answer = () => Promise.reject(new RequestFailure(409, generalMessages.text({ text: "Too heavy." })));
  expect(await refusal("good", [1])).toMatch(/^rejected.*Too heavy/);
  expect([world.owners.size, world.released.length]).toEqual([0, 1]);
});

test("repeating a binding changes nothing, and a failure stands until the next success", async () => {
  const { hello, bind, bindings, world } = setUp();
  await hello("a");
  const first = await bind("a", [2, 1]);
  expect(await bind("a", [1, 2])).toBe(first);
  expect(world.offers).toBe(1);
  await expect(bind("a", [2, 3])).rejects.toThrow(first.id);
  expect(bindings.failure.refusal.droneIds).toEqual([2]);
  await bind("a", [3]);
  expect(bindings.failure).toBeUndefined();
});

test("a silent backend reserves nothing, and on its return passes the checks again", async () => {
  const { hello, bind, bindings, world } = setUp();
  await hello("a");
  await bind("a", [1]);
  await bind("a", [2]);
  await hello("b", {}, 2000);
  bindings.expire(2600);
  expect(world.owners.size).toBe(0);
  await bind("b", [2]);
  await hello("a", { epoch: "2" }, 3000);
  const { BOUND, REJECTED } = BindingStatus;
  expect(bindings.list().map(({ status }) => status)).toEqual([BOUND, REJECTED, BOUND]);
  expect(Object.fromEntries(world.owners)).toEqual({ 1: "a", 2: "b" });
});

test("a stored binding that its backend calls obsolete is forgotten without a problem", async () => {
  const stored = { id: "old", backend: "a", ids: Uint16Array.of(1), overrideAircraft: false };
  const { hello, bindings, world } = setUp([stored]);
  world.answer = () => Promise.reject(new RequestFailure(410, generalMessages.text({ text: "Ended." })));
  await hello("a");
  expect([bindings.list(), bindings.failure]).toEqual([[], undefined]);
});

const backend = fc.constantFrom("a", "b");
const request = fc.record({
  backend,
  droneIds: fc.array(fc.constantFrom(...DRONES, -1), { minLength: 1, maxLength: 3 }),
  overrideAircraft: fc.boolean(),
});

test("one request after another, the owners are those of a simple model", async () => {
  const step = fc.oneof(
    { arbitrary: fc.record({ request, accepts: fc.boolean() }), weight: 4 },
    fc.record({ unbind: fc.nat() }),
    fc.record({ leaves: backend }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 25 }), async (steps) => {
      const { bindings, world, hello, bind } = setUp();
      const alive = new Set(["a", "b"]);
      for (const name of alive) await hello(name);
      let model = [];
      for (const { request, accepts, unbind, leaves } of steps) {
        if (request) {
          const ids = request.droneIds.toSorted();
          const stands = model.some((bound) => bound.backend === request.backend && `${bound.ids}` === `${ids}`);
          const isFree = (id, i) =>
            id >= 0 &&
            id !== ids[i - 1] &&
            (id !== AIRCRAFT || request.overrideAircraft) &&
            !model.some((bound) => bound.ids.includes(id));
          const isGranted = alive.has(request.backend) && ids.every(isFree) && accepts;
          world.answer = async () => accepts || Promise.reject(new Error("no"));
          const binding = await bind(request.backend, request.droneIds, request).catch(() => undefined);
          expect(binding !== undefined).toBe(stands || isGranted);
          if (isGranted) model.push({ id: binding.id, backend: request.backend, ids });
        } else if (leaves) {
          await hello(leaves, { leaving: true });
          alive.delete(leaves);
          model = model.filter((bound) => bound.backend !== leaves);
        } else if (model.length > 0) {
          await bindings.unbind(model.splice(unbind % model.length, 1)[0].id);
        }
        expect(world.owners).toEqual(new Map(model.flatMap((bound) => bound.ids.map((id) => [id, bound.backend]))));
      }
    }),
  );
});

test("however requests, answers and restarts interleave, there are never two owners and never half a binding", async () => {
  const event = fc.oneof(
    { arbitrary: fc.record({ request, replacesFirst: fc.boolean() }), weight: 4 },
    fc.record({ restarts: backend }),
    fc.record({ leaves: backend }),
  );
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.array(event, { maxLength: 12 }), async (scheduler, events) => {
      const { bindings, world, hello, bind } = setUp();
      const epochs = { a: "1", b: "1" };
      for (const name of ["a", "b"]) await hello(name);
      const check = () => {
        const bound = bindings.list().filter(({ status }) => status === BindingStatus.BOUND);
        const listed = bound.flatMap(({ ids, backend: name }) => [...ids].map((id) => [id, name]));
        expect(listed).toHaveLength(world.owners.size);
        expect(new Map(listed)).toEqual(world.owners);
        for (const { backend: name } of bound) expect(bindings.backends.get(name)).toBeDefined();
      };
      world.answer = (_, count) => scheduler.schedule(Promise.resolve()).then(() => count % 4 < 3 || Promise.reject());
      const happenings = events.map(async ({ request, replacesFirst, restarts, leaves }, i) => {
        await scheduler.schedule(Promise.resolve());
        if (restarts) epochs[restarts] = `${i + 2}`;
        const replaces = replacesFirst ? bindings.list()[0]?.id : undefined;
        if (request)
          await bind(request.backend, request.droneIds, { ...request, replaces }).catch((error) =>
            expect(error.status).toBe(409),
          );
        else await hello(restarts ?? leaves, { epoch: epochs[restarts ?? leaves], leaving: !restarts });
        check();
      });
      await scheduler.waitFor(Promise.all(happenings));
      check();
    }),
  );
});

test("a stored binding outlasts a backend that is too busy to answer, and is offered again", async () => {
  const stored = { id: "kept", backend: "a", ids: Uint16Array.of(1), overrideAircraft: false, optionsJson: "" };
  const { hello, bindings, world } = setUp([stored]);
  world.answer = () => Promise.reject(new RequestFailure(503, generalMessages.text({ text: "Not answering." })));
  await hello("a");
  expect([bindings.list()[0].status, world.released]).toEqual([BindingStatus.BACKEND_MISSING, []]);

  world.answer = async () => {};
  await hello("a");
  await hello("a");
  expect([world.owners.get(1), world.offers, bindings.failure]).toEqual(["a", 2, undefined]);
});
