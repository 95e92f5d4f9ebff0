// Write static/packed/, which is all the script and style that the server sends.
// With --check, only say whether that copy is stale.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const STATIC = fileURLToPath(new URL("../static", import.meta.url));
const PACKED = join(STATIC, "packed");
const WORKER_LIBRARIES = ["d3-random", "fflate"];

/** A library's licence asks to go with each copy. */
function licence(/** @type {string} */ library) {
  const text = readFileSync(join(STATIC, "../node_modules", library, "LICENSE"), "utf8");
  return `/*! ${library}\n\n${text}*/`;
}

/** @type {(options: import("esbuild").BuildOptions) => Promise<import("esbuild").OutputFile[]>} */
async function pack(options) {
  const common = {
    absWorkingDir: STATIC,
    bundle: true,
    minify: true,
    charset: "utf8",
    target: "safari16",
  };
  return (await build({ ...common, ...options, outdir: PACKED, write: false })).outputFiles;
}

/**
 * A language's messages in two files: those that the first scripts name, and the rest.
 * @type {(language: string, firstScripts: string) => Promise<[string, string][]>}
 */
async function catalogues(language, firstScripts) {
  const folder = join(STATIC, "messages", language);
  const areas = readdirSync(folder).filter((name) => name.endsWith(".js"));
  const modules = areas.sort().map((name) => import(pathToFileURL(join(folder, name)).href));
  const messages = Object.assign({}, ...(await Promise.all(modules)).map((area) => area.default));
  // A key, or its beginning in a template.
  const named = [...firstScripts.matchAll(/["`](\w+\.[\w.-]*)/g)].map(([, start]) => start);
  // A key of one word, such as "close", cannot be told from other text.
  const isFirst = (/** @type {string} */ key) =>
    !key.includes(".") || named.some((start) => key.startsWith(start));
  return [true, false].map((first) => {
    const part = Object.entries(messages).filter(([key]) => isFirst(key) === first);
    const name = first ? `${language}.js` : `later_${language}.js`;
    return [name, `export default ${JSON.stringify(Object.fromEntries(part))};\n`];
  });
}

const outputs = await Promise.all([
  pack({
    entryPoints: ["main.js", "later.js"],
    format: "esm",
    splitting: true,
    chunkNames: "shared",
  }),
  pack({ entryPoints: ["browser/startup.js"], format: "iife" }),
  pack({
    entryPoints: { bots: "bots/worker.js" },
    format: "iife",
    footer: { js: WORKER_LIBRARIES.map(licence).join("\n") },
  }),
  pack({ entryPoints: ["styles.css", "later.css"] }),
]);
const files = new Map(outputs.flat().map(({ path, text }) => [basename(path), text]));
const firstScripts = `${files.get("main.js")}${files.get("shared.js")}`;
for (const language of readdirSync(join(STATIC, "messages")))
  for (const [name, text] of await catalogues(language, firstScripts)) files.set(name, text);

mkdirSync(PACKED, { recursive: true });
const stored = new Map(
  readdirSync(PACKED).map((name) => [name, readFileSync(join(PACKED, name), "utf8")]),
);
const stale = [...new Set([...files.keys(), ...stored.keys()])].filter(
  (name) => files.get(name) !== stored.get(name),
);

if (!process.argv.includes("--check")) {
  for (const name of stale) {
    if (files.has(name)) writeFileSync(join(PACKED, name), files.get(name));
    else rmSync(join(PACKED, name));
  }
} else if (stale.length > 0) {
  console.error(`static/packed/ is stale (${stale.join(", ")}). Run: node scripts/pack.js`);
  process.exitCode = 1;
}
