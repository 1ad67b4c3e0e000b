// Runs ESLint and tsc on every script that unchecked.txt does not list. Arguments narrow it to paths.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import js from "@eslint/js";
import { ESLint } from "eslint";
import globals from "globals";
import ts from "typescript";

const PAGE = "service/web/";
const here = fileURLToPath(new URL(".", import.meta.url));
const unchecked = readFileSync(`${here}unchecked.txt`, "utf8").split("\n");
const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
const scripts = execFileSync("git", [...listing, "--", ...process.argv.slice(2)])
  .toString()
  .split("\0")
  .filter((path) => /\.[cm]?js$/.test(path) && !unchecked.includes(path) && existsSync(path));

async function lint() {
  const eslint = new ESLint({
    overrideConfigFile: true,
    overrideConfig: [
      js.configs.recommended,
      {
        rules: {
          eqeqeq: ["error", "smart"],
          "no-unused-vars": ["error", { ignoreRestSiblings: true }],
          "no-var": "error",
          "prefer-const": "error",
        },
      },
      { files: [`${PAGE}**/*.js`], languageOptions: { globals: globals.browser } },
      { ignores: [`${PAGE}**`], languageOptions: { globals: globals.node } },
    ],
  });
  const formatter = await eslint.loadFormatter();
  return formatter.format(await eslint.lintFiles(scripts));
}

/**
 * tsc's command would also report on the unchecked scripts that these import.
 * @param {string[]} paths
 * @param {ts.CompilerOptions} surroundings
 */
function typeCheck(paths, surroundings) {
  const program = ts.createProgram(paths, {
    allowJs: true,
    checkJs: true,
    strict: true,
    noEmit: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
    typeRoots: [`${here}node_modules/@types`],
    ...surroundings,
  });
  const faults = paths.flatMap((path) =>
    ts.getPreEmitDiagnostics(program, program.getSourceFile(path)),
  );
  return ts.formatDiagnostics(faults, ts.createCompilerHost({}));
}

const ofPage = scripts.filter((path) => path.startsWith(PAGE));
const others = scripts.filter((path) => !path.startsWith(PAGE));
const faults = [
  scripts.length ? await lint() : "No script to check is in those paths.",
  typeCheck(ofPage, { types: [] }),
  typeCheck(others, { types: ["node"] }),
].join("");
console.log(faults || `${scripts.length} scripts pass ESLint and tsc.`);
process.exitCode = faults ? 1 : 0;
