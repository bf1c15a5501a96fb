// The source of dashboards/swarmstage.json, which `npx vitest run infra --update` writes.
import { DashboardBuilder, DashboardCursorSync, RowBuilder } from "@grafana/grafana-foundation-sdk/dashboard";
import { SHOW_ROWS } from "./show-rows.ts";
import { SYSTEM_ROWS } from "./system-rows.ts";

const builder = new DashboardBuilder("Swarmstage")
  .uid("swarmstage")
  .readonly()
  .tooltip(DashboardCursorSync.Crosshair)
  .refresh("5s")
  .time({ from: "now-15m", to: "now" })
  .timezone("browser");

let id = 0;
for (const [title, panels] of Object.entries({ ...SHOW_ROWS, ...SYSTEM_ROWS })) {
  builder.withRow(new RowBuilder(title).id(++id));
  for (const panel of panels) builder.withPanel(panel.id(++id));
}

export const dashboard = builder.build();
