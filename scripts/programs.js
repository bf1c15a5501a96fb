import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, ROOT } from "./run.js";

/**
 * @typedef {object} Program
 * @property {string} variable Names its path, for the tests and for a user who keeps it elsewhere.
 * @property {string[]} commands
 * @property {string} apt
 * @property {string} brew
 * @property {string} [winget] Left out where winget has no package.
 * @property {string} [conda] Taken from conda-forge where micromamba is installed, since apt's may be too old.
 */

/** @type {Record<string, Program>} */
export const PROGRAMS = {
  nats: {
    variable: "SWARMSTAGE_NATS_SERVER",
    commands: ["nats-server"],
    apt: "nats-server",
    brew: "nats-server",
    winget: "NATSAuthors.NATSServer",
  },
  chromium: {
    variable: "SWARMSTAGE_CHROMIUM",
    // The shell without a window takes a fifth less processor time.
    commands: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "Google Chrome"],
    apt: "chromium-headless-shell",
    brew: "google-chrome",
    winget: "Google.Chrome",
  },
  prometheus: { variable: "SWARMSTAGE_PROMETHEUS", commands: ["prometheus"], apt: "prometheus", brew: "prometheus" },
  promtool: { variable: "SWARMSTAGE_PROMTOOL", commands: ["promtool"], apt: "prometheus", brew: "prometheus" },
  openssl: { variable: "SWARMSTAGE_OPENSSL", commands: ["openssl"], apt: "openssl", brew: "openssl" },
  curl: { variable: "SWARMSTAGE_CURL", commands: ["curl"], apt: "curl", brew: "curl", winget: "cURL.cURL" },
};

/**
 * What makes machines of network namespaces, and partitions between them.
 * @type {Program[]}
 */
export const NAMESPACE_PROGRAMS = [
  { variable: "SWARMSTAGE_UNSHARE", commands: ["unshare"], apt: "util-linux", brew: "util-linux" },
  { variable: "SWARMSTAGE_IP", commands: ["ip"], apt: "iproute2", brew: "iproute2" },
  { variable: "SWARMSTAGE_NFT", commands: ["nft"], apt: "nftables", brew: "nftables" },
];

/**
 * What only `npm run test:deployment` needs.
 * @type {Program[]}
 */
export const DEPLOYMENT_PROGRAMS = [
  { variable: "SWARMSTAGE_HAPROXY", commands: ["haproxy"], apt: "haproxy", brew: "haproxy" },
  { variable: "SWARMSTAGE_QLCPLUS", commands: ["qlcplus"], apt: "qlcplus", brew: "qlc+" },
  { variable: "SWARMSTAGE_SYSTEMD_ANALYZE", commands: ["systemd-analyze"], apt: "systemd", brew: "systemd" },
  ...NAMESPACE_PROGRAMS,
  { variable: "SWARMSTAGE_WINE", commands: ["wine"], apt: "wine", brew: "wine-stable" },
  {
    variable: "SWARMSTAGE_COMPOSE",
    commands: ["docker-compose"],
    apt: "docker-compose",
    brew: "docker-compose",
    conda: "docker-compose",
  },
];

const CONDA_PREFIX = join(ROOT, "node_modules", ".cache", "programs");

/** Where installers put these programs without adding them to a user's PATH. */
const MORE_FOLDERS = [
  "/usr/sbin",
  "/usr/libexec/docker/cli-plugins",
  join(CONDA_PREFIX, "bin"),
  "/Applications/Google Chrome.app/Contents/MacOS",
  "C:\\Program Files\\Google\\Chrome\\Application",
];

/**
 * Finds each program, installing those that are missing, and puts its path in its variable.
 * @param {Program[]} programs
 * @returns {void}
 */
export function requirePrograms(programs) {
  const missing = programs.filter((program) => !pathOf(program));
  const steps = missing.length > 0 ? installSteps(missing) : [];
  const line = steps.map((step) => step.join(" ").replace("sudo -n", "sudo")).join(" && ");
  if (steps.length > 0) console.log(`Installing ${missing.map(({ commands }) => commands[0]).join(" and ")}: ${line}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  for (const [command, ...args] of steps) spawnSync(command, args, { stdio: "inherit", env });

  for (const program of programs) {
    const remedy = line ? `Run: ${line}` : "Install it with this system's package manager.";
    process.env[program.variable] =
      pathOf(program) ?? fail(`${program.commands[0]} is neither on the PATH nor in ${program.variable}. ${remedy}`);
  }
}

/**
 * Finds Node for Windows, installing conda-forge's if it is missing, and puts its path in SWARMSTAGE_WINDOWS_NODE.
 * @returns {void}
 */
export function requireWindowsNode() {
  if (process.env.SWARMSTAGE_WINDOWS_NODE) return;
  const prefix = `${CONDA_PREFIX}-win-64`;
  const path = join(prefix, "node.exe");
  const install = ["create", "-y", "-q", "-p", prefix, "--platform", "win-64", "-c", "conda-forge", "nodejs=22"];
  if (!existsSync(path)) spawnSync("micromamba", install, { stdio: "inherit" });
  if (!existsSync(path)) fail("Install micromamba, or give the path of a node.exe in SWARMSTAGE_WINDOWS_NODE.");
  process.env.SWARMSTAGE_WINDOWS_NODE = path;
}

/**
 * @param {Program[]} programs
 * @returns {string[][]}
 */
function installSteps(programs) {
  const fromConda = find("micromamba") ? programs.flatMap(({ conda }) => conda ?? []) : [];
  if (fromConda.length === 0) return systemInstallSteps(programs);
  const others = programs.filter(({ conda }) => !conda);
  return [
    ["micromamba", "create", "-y", "-q", "-p", CONDA_PREFIX, "-c", "conda-forge", ...fromConda],
    ...(others.length > 0 ? systemInstallSteps(others) : []),
  ];
}

/**
 * @param {Program[]} programs
 * @returns {string[][]}
 */
function systemInstallSteps(programs) {
  /** @type {(manager: "apt" | "brew" | "winget") => string[]} */
  const packages = (manager) => [...new Set(programs.flatMap((program) => program[manager] ?? []))];
  if (find("apt-get")) {
    const apt = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "-n", "apt-get"];
    return [
      [...apt, "update", "-qq"],
      [...apt, "install", "-y", "-qq", "--no-install-recommends", ...packages("apt")],
    ];
  }
  if (find("brew")) return [["brew", "install", ...packages("brew")]];
  if (process.platform === "win32") return packages("winget").map((name) => ["winget", "install", name]);
  return [];
}

/**
 * @param {Program} program
 * @returns {string | undefined}
 */
function pathOf({ variable, commands }) {
  return process.env[variable] || commands.map(find).find(Boolean);
}

/**
 * @param {string} command
 * @returns {string | undefined}
 */
function find(command) {
  const file = process.platform === "win32" ? `${command}.exe` : command;
  return [...(process.env.PATH ?? "").split(delimiter), ...MORE_FOLDERS]
    .map((folder) => join(folder, file))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}
