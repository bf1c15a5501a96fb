import { metric, type TestStage } from "#kit/stage.ts";
import { atMost, type Figure, percentile } from "./report.ts";

/** Growth below this is the garbage collector's breathing. */
const FLAT_MB = 30;

/** Samples each service's memory once a second. The function it returns stops, and judges the samples. */
export function watchMemory(stage: TestStage, services: string[], limitMb: number): () => Figure[] {
  const samplesMb = services.map((): number[] => []);
  const timer = setInterval(async () => {
    for (const [index, service] of services.entries()) {
      const text = await stage.metrics(service).catch(() => "");
      const bytes = metric(text, "swarmstage_process_resident_memory_bytes");
      if (bytes) samplesMb[index].push(bytes / 1e6);
    }
  }, 1000);

  return () => {
    clearInterval(timer);
    return services.flatMap((service, index) => {
      const samples = samplesMb[index];
      const quarter = Math.floor(samples.length / 4);
      const growthMb = percentile(samples.slice(-quarter), 50) - percentile(samples.slice(-2 * quarter, -quarter), 50);
      return [
        atMost(`${service}: peak memory`, Math.max(...samples), limitMb, " MB", 0),
        atMost(`${service}: growth from third to last quarter`, growthMb, FLAT_MB, " MB", 0),
      ];
    });
  };
}
