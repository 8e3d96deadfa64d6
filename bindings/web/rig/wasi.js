// What Lua's C library asks of a system. It gets a clock and a log, and no files.

const [OK, NO_SUCH_FILE] = [0, 8];

/**
 * @param {WebAssembly.Module} module
 * @param {() => DataView} memory
 * @returns {WebAssembly.Imports}
 */
export function wasiImports(module, memory) {
  /** @type {Record<string, (...values: number[]) => number>} */
  const given = {
    clock_time_get(_clock, _precision, nanos) {
      memory().setBigUint64(nanos, BigInt(Math.round(performance.now() * 1e6)), true);
      return OK;
    },
    fd_write(_file, parts, count, written) {
      const view = memory();
      const decoder = new TextDecoder();
      let [text, total] = ["", 0];
      for (let at = parts; at < parts + 8 * count; at += 8) {
        const [start, length] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
        text += decoder.decode(new Uint8Array(view.buffer, start, length), { stream: true });
        total += length;
      }
      console.log("%s", text.replace(/\n$/, ""));
      view.setUint32(written, total, true);
      return OK;
    },
    proc_exit(status) {
      throw new Error(`Rig's module ended with status ${status}`);
    },
  };
  // The rest are for Lua's `io` and `os`, which are linked in though no policy can reach them.
  const functions = WebAssembly.Module.imports(module).map(({ name }) => [
    name,
    given[name] ?? (() => NO_SUCH_FILE),
  ]);
  return { wasi_snapshot_preview1: Object.fromEntries(functions) };
}
