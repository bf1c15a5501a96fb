import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { DEFAULTS, SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { closeAfterAll, useFolder, useSender, useStage } from "#kit/fixtures.ts";
import { gpsRaw, heartbeat, sysStatus } from "#kit/mavlink.ts";
import { startJetStream } from "#kit/nats.ts";
import { swarmstage } from "#kit/program.ts";
import { promtool, startPrometheus } from "#kit/prometheus.ts";
import { localFlags } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const read = (path) => parse(readFileSync(`infra/${path}`, "utf8"));
const rules = read("prometheus/rules.yml").groups.flatMap((group) => group.rules);
const alerts = rules.flatMap(({ alert }) => alert ?? []);
const panels = read("grafana/dashboards/swarmstage.json").panels.filter(({ type }) => type !== "row");

describe("the configuration", () => {
  test.each(["prometheus.yml", "local.yml", "machines.yml"])("%s passes promtool", async (name) => {
    const { code, output } = await promtool(["check", "config", `infra/prometheus/${name}`]);
    expect(code, output).toBe(0);
  });

  test("scrapes every service on its ops port, in containers as on one machine", () => {
    const targets = SERVICE_NAMES.map((name, index) => `${name}:${DEFAULTS.opsPort + index}`);
    expect(read("prometheus/targets.yml")).toEqual([{ targets }]);
    const local = read("prometheus/local.yml");
    expect(local.scrape_configs[0].relabel_configs.pop().replacement).toBe("127.0.0.1:$1");
    const containers = read("prometheus/prometheus.yml");
    const [job] = containers.scrape_configs;
    expect(job.relabel_configs.pop().source_labels).toEqual(["__meta_dns_name"]);
    expect(job.dns_sd_configs[0].port).toBe(DEFAULTS.opsPort + SERVICE_NAMES.indexOf("viewer-gateway"));
    const standbys = job.dns_sd_configs.slice(1).map(({ names, port }) => [...names, `${port}`]);
    const { services } = parse(readFileSync("docker-compose.yml", "utf8"), { merge: true, maxAliasCount: -1 });
    const deployed = Object.entries(services).filter(([name]) => name.endsWith("-standby"));
    expect(standbys).toEqual(deployed.map(([name, { healthcheck }]) => [name, healthcheck.test.at(-1)]));
    delete job.dns_sd_configs;
    expect(local).toEqual(containers);
  });

  test("has a passing case in which each alert fires", async () => {
    const { code, output } = await promtool(["test", "rules", "infra/prometheus/rules.test.yml"]);
    expect(code, output).toBe(0);
    const cases = read("prometheus/rules.test.yml").tests.flatMap((group) => group.alert_rule_test ?? []);
    const fired = cases.filter((each) => each.exp_alerts.length > 0).map((each) => each.alertname);
    expect(new Set(fired)).toEqual(new Set(alerts));
  });

  test("gives every panel the provisioned data source, which knows the scrape interval", () => {
    const [{ uid, jsonData }] = read("grafana/datasources/prometheus.yml").datasources;
    expect(new Set(panels.map((panel) => panel.datasource.uid))).toEqual(new Set([uid]));
    expect(jsonData.timeInterval).toBe(read("prometheus/prometheus.yml").global.scrape_interval);
  });
});

describe("Prometheus beside a running system", async () => {
  const nats = closeAfterAll(await startJetStream(), (started) => started.stop());
  const stage = await useStage({ flags: ["--nats", nats.url, "--no-demo", "--heartbeat-timeout", "2"] });
  const standby = swarmstage(["service", "safety", "--standby", "--nats", nats.url, ...localFlags(await useFolder())]);
  closeAfterAll(standby, (started) => started.stop());
  const names = [...SERVICE_NAMES, "safety"];
  const services = await until("every service, and a standby", async () => {
    const found = (await stage.api.getServices()).services.filter(({ ready }) => ready);
    return found.length === names.length ? found : undefined;
  });
  const prometheus = closeAfterAll(await startPrometheus(services), (started) => started.stop());

  const scraped = await until("two scrapes of every service", async () => {
    const found = await prometheus.query("sum_over_time(up[1m]) >= 2");
    return found.length === names.length ? found : undefined;
  });
  // A busy machine can miss a scrape, or a renewal of the lease.
  const earlyAlerts = await prometheus.query(
    'count_over_time(ALERTS{alertname!~"Service.+|EventLoopSlow|NoQuorum|NoReadyStandby"}[1m])',
  );

  test("finds every service, and has no alert before the first feed", () => {
    expect(scraped.map(({ labels }) => labels.service).sort()).toEqual(names.toSorted());
    expect(earlyAlerts).toEqual([]);
  });

  describe("with a feed, a bad packet, three lost drones and an aircraft that flies on a flat battery", async () => {
    const drones = Array.from({ length: 10 }, (_, id) => ({ id, at: [id, 0, 10] }));
    const sender = await useSender(stage.udpPort);
    sender.repeat(() => drones);
    await until("ten drones", async () => (await stage.api.getStats()).connectedDrones === 10);
    sender.repeat(() => drones.slice(3));
    await sender.raw(Buffer.from("LDLK"));
    const aircraft = await useSender(stage.udpPort);
    let sequence = 0;
    const header = () => ({ system: 100, sequence: sequence++ % 256 });
    const report = () => [
      heartbeat(header()),
      sysStatus({ ...header(), batteryPercent: 9, voltageV: 10 }),
      gpsRaw({ ...header(), latitude: 0, longitude: 0, altitudeM: 0, fix: 1 }),
    ];
    closeAfterAll(
      setInterval(() => aircraft.raw(Buffer.concat(report())).catch(() => {}), 200),
      clearInterval,
    );
    const values = (query) => async () => (await prometheus.query(query)).map(({ value }) => value);
    const patience = { timeout: 20_000, interval: 200 };

    test("counts the drones, and fires DronesLost", async () => {
      await expect.poll(values('swarmstage_drones{status="lost"}'), patience).toEqual([3]);
      await expect.poll(values('swarmstage_drones{status="connected"}'), patience).toEqual([7]);
      await expect.poll(values('ALERTS{alertname="DronesLost", alertstate="firing"}'), patience).toEqual([1]);
    });

    test("counts the aircraft's fault, and fires AlarmInFlight", async () => {
      await expect.poll(values('swarmstage_aircraft{state="fault"}'), patience).toEqual([1]);
      const alarm = 'ALERTS{alertname="AlarmInFlight", code="batteryCriticalInFlight", alertstate="firing"}';
      await expect.poll(values(alarm), patience).toEqual([1]);
    });

    test("has numbers for every query of the dashboard and every metric in a rule", async () => {
      // A change, so that there is a commit to time.
      await until("a commit", () => stage.api.patchConfig({ smoothing: 0.3 }));
      const queries = [
        ...panels.flatMap(({ targets }) => targets.map(({ expr }) => expr.replaceAll("$__rate_interval", "8s"))),
        ...rules.flatMap(({ expr }) => expr.match(/\b(swarmstage[\w:]+|up)(\{.*?\})?/g)),
      ].filter((query) => process.platform === "linux" || !query.includes("kernel_drops"));
      const unanswered = async () => {
        const answers = await Promise.all(queries.map((query) => prometheus.query(query)));
        return queries.filter((_, index) => !answers[index].some(({ value }) => Number.isFinite(value)));
      };
      await expect.poll(unanswered, { timeout: 20_000, interval: 500 }).toEqual([]);
    });

    test.each(SERVICE_NAMES)("the metrics of %s pass promtool, with our prefix and bounded labels", async (name) => {
      const text = await stage.metrics(name);
      expect(await promtool(["check", "metrics"], text)).toEqual({ code: 0, output: "" });
      expect(text.split("\n").filter((line) => !/^(#|swarmstage_|$)/.test(line))).toEqual([]);
      const labels = [...text.matchAll(/[{,](\w+)="/g)].map(([, label]) => label);
      expect([
        "code",
        "fate",
        "fix",
        "kind",
        "le",
        "owner",
        "rank",
        "reason",
        "role",
        "severity",
        "state",
        "status",
        "version",
      ]).toEqual(expect.arrayContaining(labels));
    });
  });
});
