// The client's layers, as docs/architecture.md lists them. A folder of static/ imports only from
// the lines below its own, so folders cannot form a cycle. Dynamic and type imports count too.

const { readdirSync } = require("node:fs");

const LAYERS = [
  ["pages"],
  ["home", "lobby", "table", "evening", "admin"],
  ["group"],
  ["practice"],
  ["review"],
  ["replay", "learn", "plan", "watch"],
  ["ending"],
  ["game", "chat", "join"],
  ["layout", "bots"],
  ["settings"],
  ["share", "seats"],
  ["guests"],
  ["ui", "board"],
  ["net", "i18n", "art"],
  ["api"],
  ["browser"],
  ["rules", "messages", "styles", "images", "packed"],
];

const unplaced = readdirSync("static", { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !LAYERS.flat().includes(entry.name))
  .map((entry) => `static/${entry.name}`);
if (unplaced.length > 0) throw new Error(`Add ${unplaced.join(", ")} to LAYERS.`);

const importsRunDown = LAYERS.flatMap((layer, index) =>
  layer.map((folder) => ({
    name: `${folder}-imports-only-lower-layers`,
    severity: "error",
    from: { path: `^static/${folder}/` },
    to: {
      pathNot: [
        `^static/(${[folder, ...LAYERS.slice(index + 1).flat()].join("|")})/`,
        // Only types come from these.
        "^static/(api/types|later)\\.js$",
        // Only the bots' worker has libraries packed into it.
        ...(folder === "bots" ? ["(^|/)node_modules/"] : []),
      ],
    },
  })),
);

module.exports = {
  forbidden: importsRunDown,
  options: { detectJSDocImports: true, exclude: "^static/packed/", doNotFollow: "node_modules" },
};
