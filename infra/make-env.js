// Adds what docker-compose.yml needs to .env, and keeps all that is there: `node infra/make-env.js [FILE]`.
import { randomBytes } from "node:crypto";
import { appendFileSync, chmodSync, existsSync, readFileSync } from "node:fs";
import { hostname, networkInterfaces } from "node:os";
import { fileURLToPath } from "node:url";

const path = process.argv[2] ?? fileURLToPath(new URL("../.env", import.meta.url));
const addresses = Object.values(networkInterfaces())
  .flat()
  .filter(({ family, internal }) => family === "IPv4" && !internal)
  .map(({ address }) => address);

const wanted = {
  SWARMSTAGE_NATS_PASSWORD: randomBytes(24).toString("hex"),
  SWARMSTAGE_ADMIN_TOKEN: randomBytes(24).toString("hex"),
  // A container does not know the names and addresses of its host.
  SWARMSTAGE_ALLOWED_HOST: [hostname(), `${hostname().split(".")[0]}.local`, ...addresses].join(),
};

const text = existsSync(path) ? readFileSync(path, "utf8") : "";
const isSet = (name) => new RegExp(`^\\s*(export +)?${name} *= *["']?[^\\s"']`, "m").test(text);
const missing = Object.keys(wanted).filter((name) => !isSet(name));
const lines = missing.map((name) => `${name}=${wanted[name]}\n`).join("");
appendFileSync(path, /[^\n]$/.test(text) ? `\n${lines}` : lines, { mode: 0o600 });
chmodSync(path, 0o600);
console.log(missing.length > 0 ? `Added to ${path}: ${missing.join(", ")}.` : `${path} has all that it needs.`);
console.log("Sign in with its SWARMSTAGE_ADMIN_TOKEN.");
