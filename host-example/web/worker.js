// Runs one job, off the page's thread. It posts its progress, and then a pack or an error.
import { instantiate } from "./ludogen.js";

const SLICE = 200_000;
const REPORT_MS = 100;

onmessage = async ({ data: { module, request } }) => {
  try {
    const ludogen = await instantiate(module);
    ludogen.start(request);
    for (let now = {}, reported = 0; !now.pack; ) {
      now = ludogen.step(SLICE);
      if (!now.pack && performance.now() < reported + REPORT_MS) continue;
      postMessage(now);
      reported = performance.now();
    }
  } catch (error) {
    postMessage({ error: error.message });
  }
};
