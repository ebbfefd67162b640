// Runs bots/module.wasm for bots/module.py.

const ALIGNMENT = 64;

/** @param {BufferSource} bytes */
export async function botsRunner(bytes) {
  const { exports } = (await WebAssembly.instantiate(bytes)).instance;
  const memory = new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
  /** @param {string} name @param {Iterable<import("pyodide/ffi").PyBuffer>} blocks */
  return (name, blocks) => {
    let free = /** @type {WebAssembly.Global} */ (exports.__heap_base).value;
    const placed = Array.from(blocks, (block) => {
      const view = block.getBuffer("u8");
      const start = Math.ceil(free / ALIGNMENT) * ALIGNMENT;
      memory.set(/** @type {Uint8Array} */ (view.data), start);
      free = start + view.data.length;
      view.release();
      return memory.subarray(start, free);
    });
    const run = /** @type {Function} */ (exports[name]);
    if (run(...placed.map((block) => block.byteOffset))) throw new Error(`${name} failed`);
    return placed[0];
  };
}
