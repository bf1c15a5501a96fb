import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_FILE = /^(licen[cs]e|notice|copying|copyright)/i;

/** Of every build so far, since they all go to one folder. @type {Set<string>} */
const folders = new Set();

/**
 * Writes `THIRD-PARTY-LICENSES.md` beside a bundle, as the licences of the libraries inside it require.
 * @type {import("rolldown").Plugin}
 */
export const licenceNotices = {
  name: "licence-notices",
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
    for (const folder of modules.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? [])) folders.add(folder);
    const notices = new Set([...folders].map(noticeOf).sort());
    const source = ["# Libraries in this bundle", ...notices].join("\n\n");
    this.emitFile({ type: "asset", fileName: "THIRD-PARTY-LICENSES.md", source: `${source}\n` });
  },
};

/**
 * Some packages ship no licence text, so what their manifest says is given as well.
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  const { name, version, license, author, repository } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const facts = { Licence: license, Author: author?.name ?? author, Source: repository?.url ?? repository };
  const lines = Object.entries(facts).flatMap(([label, value]) => (value ? `- ${label}: ${value}` : []));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  return [`## ${name} ${version}`, lines.join("\n"), ...texts].join("\n\n");
}
