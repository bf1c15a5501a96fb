import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { create } from "@bufbuild/protobuf";
import { expect, onTestFinished, test } from "vitest";
import { useFolder } from "#kit/fixtures.ts";
import { until } from "#kit/until.ts";
import { GenerationSchema } from "#proto";
import { Bus } from "../bus/bus.ts";
import { EmbeddedCarrier } from "../bus/embedded-carrier.ts";
import { Generations } from "../bus/generations.ts";
import { DataFolder } from "../storage/data-folder.ts";
import { FolderGeneration } from "./folder-generation.ts";
import { PlainClaim } from "./plain-claim.ts";

const root = await useFolder();

/** One that serves on a bus of its own, as if cut off from the others. */
async function serving() {
  const prefix = randomUUID();
  const bus = new Bus(new EmbeddedCarrier(), { prefix, onError: console.error });
  const folder = await FolderGeneration.open("state", new DataFolder(join(root, prefix), { report() {} }));
  const one = { generations: new Generations(), granted: [], refusal: undefined };
  onTestFinished(() => Promise.all([bus.close(), folder.markSuperseded()]));
  await new PlainClaim(bus, {
    ...{ name: "state", instance: prefix, folder, generations: one.generations },
    onGranted(generation) {
      one.granted.push(generation);
      one.generations.hear(generation);
    },
    onRefused: ({ code }) => Object.assign(one, { refusal: code }),
  }).make();
  return one;
}

test("of several that start together under one number, exactly one is left", async () => {
  const all = await Promise.all([serving(), serving(), serving(), serving()]);
  expect(all.map(({ granted }) => granted[0].number)).toEqual([1, 1, 1, 1]);
  for (const one of all) for (const other of all) one.generations.hear(other.granted[0]);
  expect(all.map(({ refusal }) => refusal).sort()).toEqual([...Array(3).fill("serviceSuperseded"), undefined]);
});

test("one that is told late of a generation from before a restore rises above it", async () => {
  const one = await serving();
  one.generations.hear(create(GenerationSchema, { service: "state", number: 9, beganAtMs: 1, folder: "lost" }));
  expect((await until("a second grant", () => one.granted[1])).number).toBe(10);
  expect(one.refusal).toBeUndefined();
});

test("a replacement whose clock is behind still begins after the one that it replaces", async () => {
  const folder = await FolderGeneration.open("state", new DataFolder(join(root, "behind"), { report() {} }));
  const heard = create(GenerationSchema, { service: "state", number: 4, beganAtMs: 9e12, folder: "old" });
  expect(await folder.raise(heard)).toMatchObject({ number: 5, beganAtMs: 9e12 + 1 });
});
