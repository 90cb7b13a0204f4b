// Preloaded into the command: prints every file that it loaded.
process.on('exit', () => console.error(JSON.stringify(Object.keys(require.cache))));
