// Preloaded into the untimed first run of a command.
process.on('exit', () => {
  const line = `${process.resourceUsage().maxRSS}\n`;
  require('node:fs').appendFileSync(process.env.PEAK_MEMORY_FILE, line);
});
