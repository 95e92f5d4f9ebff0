// Fails if the client uses anything that Safari 16.0 on an iPhone lacks, by MDN's compatibility
// data. Scripts are read with TypeScript's checker, so `x.foo` is judged by the type of `x`.
//
//     node tests/browser/safari.js [folder]

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { parse, walk } from "css-tree";
import ts from "typescript";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const SAFARI = 16.0;

/** What the client uses only after checking that it is there, or loses nothing without. */
const OPTIONAL = {
  "settings/push.js":
    /^(Notification|Push\w+|ServiceWorkerRegistration\.(push|show|getNotifications))/,
  "watch/big-screen.js": /^(Navigator\.wakeLock|WakeLock)/,
  "sw-push.js": /^(Notification|Push|ServiceWorkerRegistration\.showNotification)/,
  ".css": /^(cursor|resize|scrollbar-\w+|text-wrap|::backdrop|::selection|forced-colors)\b/,
};

function lacks(feature, prefix) {
  const statements = [feature?.__compat?.support.safari_ios ?? []].flat();
  const holds = (statement) =>
    statement.prefix === prefix &&
    !(statement.flags || statement.alternative_name) &&
    Number.parseFloat(String(statement.version_added).replace("≤", "")) <= SAFARI &&
    !(Number.parseFloat(statement.version_removed) <= SAFARI);
  return statements.length > 0 && !statements.some(holds);
}

/** Every feature of this name, at any depth. */
function named(tree, name) {
  return Object.entries(tree).flatMap(([key, branch]) =>
    key === "__compat" ? [] : [...(key === name ? [branch] : []), ...named(branch, name)],
  );
}

function* styleFeatures(path) {
  const found = [];
  const onParseError = (error) =>
    found.push([error.line, `unreadable CSS (${error.message})`, true]);
  const options = { positions: true, parseCustomProperty: true, onParseError };
  walk(parse(readFileSync(path, "utf8"), options), function (node) {
    const note = (name, missing) => found.push([node.loc?.start.line, name, missing]);
    const property = this.declaration?.property;
    if (node.type === "Declaration") {
      const [, prefix, name] = /^(-webkit-)?(.*)$/.exec(node.property);
      const twin = this.block?.children.some((other) => other.property === `-webkit-${name}`);
      note(name, lacks(css.properties[name], prefix) && !twin);
    } else if (node.type === "Identifier" && property) {
      note(`${property}: ${node.name}`, lacks(css.properties[property]?.[node.name]));
    } else if (node.type === "Function") {
      const features = named(css.types, node.name);
      note(`${node.name}()`, features.length > 0 && features.every((one) => lacks(one)));
    } else if (node.type === "Dimension") {
      const container = node.unit.startsWith("cq") && "container_query_length_units";
      note(`the unit ${node.unit}`, lacks(css.types.length[container || node.unit]));
    } else if (node.type === "Atrule") {
      note(`@${node.name}`, lacks(css["at-rules"][node.name]));
    } else if (node.type === "Feature" && node.kind === "media") {
      note(node.name, lacks(css["at-rules"].media[node.name]));
    } else if (node.type === "FeatureRange" && node.kind === "media") {
      note("range syntax", lacks(css["at-rules"].media.range_syntax));
    } else if (node.type.startsWith("Pseudo")) {
      note(
        `${node.type.includes("Element") ? "::" : ":"}${node.name}`,
        lacks(css.selectors[node.name]),
      );
    } else if ((node.type === "Rule" && this.rule) || node.type === "NestingSelector") {
      note("nesting", lacks(css.selectors.nesting));
    }
  });
  yield* found;
}

function* scriptFeatures(file, program) {
  const checker = program.getTypeChecker();
  const builtIn = (symbol) =>
    symbol?.declarations?.find((one) => program.isSourceFileDefaultLibrary(one.getSourceFile()));

  function* judge(node) {
    if (ts.isRegularExpressionLiteral(node)) {
      yield ["lookbehind", /\(\?<[=!]/.test(node.text)];
      yield ["the v flag", /\/\w*v\w*$/.test(node.text)];
    } else if (ts.isClassStaticBlockDeclaration(node)) {
      yield ["a static block", lacks(javascript.classes.static.initialization_blocks)];
    } else if (ts.isImportAttributes(node)) {
      yield ["import attributes", true];
    } else if (ts.isIdentifier(node)) {
      const declaration = builtIn(checker.getSymbolAtLocation(node));
      if (!declaration) return;
      const name = node.text;
      const access = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
      if (!access) {
        const features = [api[name], api.Window[name], javascript.builtins[name]];
        yield [name, features.some((one) => lacks(one))];
        return;
      }
      // MDN files a mixin's members under the interfaces that use it, and statics by class.
      const receiver = checker.getNonNullableType(
        checker.getTypeAtLocation(node.parent.expression),
      );
      const owners = [
        declaration.parent.name?.text,
        node.parent.expression.getText(),
        ...ancestry(checker.getApparentType(receiver)),
      ];
      for (const owner of new Set(
        owners.map((one) => one?.replace(/^Readonly|Constructor$/, "")),
      )) {
        const home = api[owner] ?? javascript.builtins[owner] ?? javascript.builtins.Intl[owner];
        yield [`${owner}.${name}`, lacks(home?.[name] ?? home?.[`${name}_static`])];
      }
    }
  }

  function ancestry(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap(ancestry);
    return [type.symbol?.name, ...(type.getBaseTypes() ?? []).flatMap(ancestry)];
  }

  const pending = [file];
  for (const node of pending) {
    ts.forEachChild(node, (child) => void pending.push(child));
    for (const [name, missing] of judge(node)) {
      yield [file.getLineAndCharacterOfPosition(node.getStart()).line + 1, name, missing];
    }
  }
}

const folder = resolve(process.argv[2] ?? "static");
const paths = readdirSync(folder, { recursive: true })
  .filter((name) => !name.startsWith("packed"))
  .map((name) => join(folder, name));
const scripts = paths.filter((path) => path.endsWith(".js"));
const program = ts.createProgram(scripts, {
  allowJs: true,
  strict: true,
  types: [],
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
});

let judged = 0;
const faults = new Set();
for (const path of paths.filter((one) => /\.(js|css)$/.test(one))) {
  const optional = Object.entries(OPTIONAL).find(([ending]) => path.endsWith(ending))?.[1];
  const features = path.endsWith(".js")
    ? scriptFeatures(program.getSourceFile(path), program)
    : styleFeatures(path);
  for (const [line, name, missing] of features) {
    judged++;
    if (missing && !optional?.test(name)) faults.add(`${relative(".", path)}:${line}: ${name}`);
  }
}
for (const fault of faults) console.error(`${fault} is not in Safari ${SAFARI}`);
console.log(`Safari ${SAFARI}: ${judged} uses judged, ${faults.size} missing.`);
process.exitCode = faults.size > 0 || judged === 0 ? 1 : 0;
