import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { freePort } from "./ports.ts";
import { Program } from "./program.ts";
import { scratchFolder } from "./stage.ts";

export interface Sample {
  labels: Record<string, string>;
  value: number;
}

export interface Prometheus {
  /** The present result of a PromQL expression. */
  query(expression: string): Promise<Sample[]>;
  stop(): Promise<void>;
}

interface QueryAnswer {
  error?: string;
  data: { result: Array<{ metric: Record<string, string>; value: [number, string] }> };
}

/** Runs the real `promtool` to its end. */
export async function promtool(args: string[], input?: string): Promise<{ code: number | null; output: string }> {
  const program = new Program(process.env.SWARMSTAGE_PROMTOOL ?? "promtool", args);
  program.child.stdin?.end(input);
  return { code: await program.exited, output: program.output };
}

/** Starts a real Prometheus on loopback with `infra/prometheus/local.yml`, sped up, and these services as its targets. */
export async function startPrometheus(services: ReadonlyArray<{ name: string; url: string }>): Promise<Prometheus> {
  const folder = await scratchFolder();
  const config = parse(await readFile("infra/prometheus/local.yml", "utf8"));
  config.global = { scrape_interval: "1s", evaluation_interval: "500ms" };
  const targets = services.map(({ name, url }) => `${name}:${new URL(url).port}`);
  await writeFile(join(folder, "local.yml"), stringify(config));
  await writeFile(join(folder, "targets.yml"), stringify([{ targets }]));
  await copyFile("infra/prometheus/rules.yml", join(folder, "rules.yml"));

  const address = `127.0.0.1:${await freePort()}`;
  const program = new Program(process.env.SWARMSTAGE_PROMETHEUS ?? "prometheus", [
    `--config.file=${join(folder, "local.yml")}`,
    `--storage.tsdb.path=${join(folder, "data")}`,
    `--web.listen-address=${address}`,
  ]);
  await program.printed(/Server is ready/);
  return {
    async query(query) {
      const response = await fetch(`http://${address}/api/v1/query?${new URLSearchParams({ query })}`);
      const { error, data } = (await response.json()) as QueryAnswer;
      if (error) throw new Error(`${query}: ${error}`);
      return data.result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }));
    },
    async stop() {
      await program.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
