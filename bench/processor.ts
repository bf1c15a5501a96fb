import { metric, type TestStage } from "#kit/stage.ts";

/** The processor time of a service's process so far. On the embedded bus that is every service's. */
export async function processorS(stage: Pick<TestStage, "metrics">, service = "ingest"): Promise<number> {
  return Number(metric(await stage.metrics(service), "swarmstage_process_cpu_seconds_total"));
}
