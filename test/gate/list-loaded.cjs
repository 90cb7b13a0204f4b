// Preloaded into the command: prints every file that it loaded.
const vm = require('node:vm');

const compiled = [];
vm.Script = class extends vm.Script {
  constructor(code, options) {
    super(code, options);
    compiled.push(options.filename);
  }
};
process.on('exit', () =>
  console.error(JSON.stringify([...Object.keys(require.cache), ...compiled])),
);
