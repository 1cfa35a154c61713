// Runs firmware/web/mixing.py. The first message brings the files, and each later one a frame.

const MIXER_HEAP_BYTES = 4 * 2 ** 20; // the longest tune must fit, as text and as bytes

onmessage = async ({ data: { wasm, files } }) => {
  const early = [];
  onmessage = (event) => early.push(event);
  try {
    const python = await startPython(wasm, files, MIXER_HEAP_BYTES);
    const mixing = python.pyimport("firmware.web.mixing");
    const { mix } = mixing;
    onmessage = ({ data: { calls, count, settings } }) => {
      for (const [name, ...values] of calls) mixing[name](...values);
      postMessage({ count, hex: mix(count, ...settings) });
    };
    early.forEach(onmessage);
  } catch (error) {
    reportError(error);
  }
};
