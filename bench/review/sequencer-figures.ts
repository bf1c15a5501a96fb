import { readFile } from "node:fs/promises";
import { metric, type TestStage } from "#kit/stage.ts";

/** The present figure, where the system does not keep the peak. */
export async function peakMb(stage: TestStage): Promise<number> {
  const peakBytes = (await kernelFigure(stage, "status", "VmHWM")) * 1024;
  return peakBytes / 1e6 || residentMb(stage);
}

export async function residentMb(stage: TestStage): Promise<number> {
  return (metric(await stage.metrics("sequencer"), "swarmstage_process_resident_memory_bytes") ?? Number.NaN) / 1e6;
}

/** Of the sequencer's process. NaN but on Linux. */
export async function kernelFigure(stage: TestStage, file: string, name: string): Promise<number> {
  const read = (path: string): Promise<string> => readFile(`/proc/${path}`, "latin1").catch(() => "");
  const { pid } = stage.program.child;
  let text = "";
  for (const child of (await read(`${pid}/task/${pid}/children`)).split(" "))
    if ((await read(`${child}/cmdline`)).split("\0").includes("sequencer")) text = await read(`${child}/${file}`);
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(text)?.[1]);
}
