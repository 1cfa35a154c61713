// Starts MicroPython on the console's files. The page has one, and the mixer's worker another.

globalThis.startPython = async (wasm, files, heapsize) => {
  const python = await globalThis.loadMicroPython({
    url: URL.createObjectURL(new Blob([wasm], { type: "application/wasm" })),
    pystack: 16384,
    heapsize,
  });
  for (const [name, content] of files) {
    python.FS.mkdirTree(name.slice(0, name.lastIndexOf("/")));
    python.FS.writeFile(name, content);
  }
  python.runPython("import sys; sys.path.append('/flash/system')");
  return python;
};
