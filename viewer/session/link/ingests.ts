import type { Api } from "#client/index.ts";

export async function ingestsOf(api: Pick<Api, "getServices">): Promise<string[]> {
  const { services } = await api.getServices();
  return services
    .filter(({ name }) => name === "ingest")
    .map(({ instance }) => instance)
    .sort();
}

export function queryFor(ingest: string | undefined): { ingest?: string } {
  return ingest ? { ingest } : {};
}
