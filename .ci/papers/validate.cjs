// Usage: node validate.cjs MODEL...
// Fails if Khronos's validator has an error or a warning for any model.
const { readFile } = require("node:fs/promises");
const { dirname, join } = require("node:path");
const { validateBytes } = require("gltf-validator");

async function validate(model) {
  const read = async (path) => new Uint8Array(await readFile(path));
  const externalResourceFunction = (uri) => read(join(dirname(model), uri));
  const { issues, info } = await validateBytes(await read(model), { externalResourceFunction });
  console.log(`${info.totalTriangleCount} triangles, ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  if (issues.numErrors + issues.numWarnings > 0) {
    console.error(model, issues.messages.filter(({ severity }) => severity < 2));
    process.exitCode = 1;
  }
}

process.argv.slice(2).forEach(validate);
