import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { bytesOf } from "#core/drones/columns.ts";
import { until } from "#kit/until.ts";
import { BindingStatus, LimitsInForceSchema, OwnershipSchema, RosterSchema, StageStatusSchema } from "#proto";
import { Bus } from "#runtime/bus/bus.ts";
import { EmbeddedCarrier } from "#runtime/bus/embedded-carrier.ts";
import { SetupMonitor } from "./setup-monitor.ts";

function watched() {
  const bus = new Bus(new EmbeddedCarrier(), { prefix: randomUUID(), onError: (error) => expect.fail(`${error}`) });
  onTestFinished(() => bus.close());
  const watch = new SetupMonitor(bus);
  const follow = (source) => {
    const changes = [];
    watch.follow(source, (change) => changes.push(change));
    return changes;
  };
  return { bus, watch, follow };
}

test("the status is handed over only when its anchor or problems change, and at once to whoever comes later", async () => {
  const { bus, follow } = watched();
  const changes = follow("live");
  bus.publish(StageStatusSchema, { averageLatencyMs: 1 });
  bus.publish(StageStatusSchema, { averageLatencyMs: 2 });
  bus.publish(StageStatusSchema, { anchor: { isSet: true } });
  await until("the anchor", () => changes.at(-1)?.status.anchor);
  expect(changes).toHaveLength(2);
  expect(follow("live")).toEqual([changes[1]]);
});

test("a shown drone that a backend drives does not pass for the disarmed aircraft of its id", async () => {
  const { bus, follow } = watched();
  const [live, shown] = [follow("live"), follow("shown")];
  bus.publish(RosterSchema, { aircraftIds: bytesOf(Uint16Array.of(1, 2)), armed: Uint8Array.of(0, 0) });
  bus.publish(OwnershipSchema, { bindings: [{ ids: bytesOf(Uint16Array.of(2)), status: BindingStatus.BOUND }] });
  await until("the binding", () => shown.at(-1)?.roster.armed[1] === 255);
  expect([...shown.at(-1).roster.armed, ...live.at(-1).roster.armed]).toEqual([0, 255, 0, 0]);
});

test("the limits become unknown if another show runs while safety is silent", async () => {
  const { bus, watch, follow } = watched();
  const changes = follow("live");
  bus.publish(LimitsInForceSchema, { limits: {}, showId: "a" });
  await until("the limits", () => changes.length > 0);
  watch.onShowRunning("b");
  const later = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 5000);
  onTestFinished(() => later.mockRestore());
  watch.onShowRunning("a");
  expect(changes).toHaveLength(1);
  watch.onShowRunning("b");
  expect(changes.at(-1)).toEqual({ kind: "limits", limits: null });
});
