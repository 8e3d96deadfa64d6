import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as structs from "../../bindings/web/rig/structs.js";

test("the module lays out each struct as rig.h does", (t) => {
  // Zig writes an object file where it is run, whatever `-o` says.
  const folder = mkdtempSync(join(tmpdir(), "rig-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const { SIZES, ...all } = structs;
  const claims = Object.entries(all).flatMap(([struct, { size, fields }]) => [
    `sizeof(${struct}) == ${size}`,
    ...Object.entries(fields).map(([name, [type, count, offset]]) => {
      const field = name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
      return `offsetof(${struct}, ${field}) == ${offset} && sizeof((${struct}){0}.${field}) == ${SIZES[type] * count}`;
    }),
  ]);
  const header = fileURLToPath(new URL("../../crates/rig-c/include/rig.h", import.meta.url));
  const input = claims.map((claim) => `_Static_assert(${claim}, "");\n`).join("");
  const flags = [
    "-target",
    "wasm32-freestanding",
    "-include",
    header,
    "-x",
    "c",
    "-c",
    "-o",
    "/dev/null",
    "-",
  ];
  execFileSync("zig", ["cc", ...flags], { input, cwd: folder });
});
