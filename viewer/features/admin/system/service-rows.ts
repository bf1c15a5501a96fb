import type { ServiceInfo } from "#contract/api/status-schemas.ts";

export interface ServiceRow {
  name: string;
  /** Unset while only standbys answer. */
  serving: ServiceInfo | undefined;
  standbys: ServiceInfo[];
  /** Whether it is of a kind that can have standbys. */
  isOwner: boolean;
}

const OWNERS = ["state", "sequencer", "safety", "control"];

/** A row for each instance that is not a standby. Standbys join the active one, or have a row if there is none. */
export function serviceRows(services: ServiceInfo[]): ServiceRow[] {
  return [...new Set(services.map(({ name }) => name))].flatMap((name) => {
    const named = services.filter((service) => service.name === name);
    const standbys = named.filter(({ role }) => role === "standby");
    const rows: ServiceRow[] = named
      .filter(({ role }) => role !== "standby")
      .map((serving) => {
        const isOwner = OWNERS.includes(name) && serving.role === "active";
        return { name, serving, standbys: isOwner ? standbys : [], isOwner };
      });
    const isUnserved = standbys.length > 0 && !rows.some(({ isOwner }) => isOwner);
    return isUnserved ? [{ name, serving: undefined, standbys, isOwner: true }, ...rows] : rows;
  });
}
