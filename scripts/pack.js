// Write static/packed/, which is all the script and style that the server sends.
// With --check, only say whether that copy is stale.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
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
