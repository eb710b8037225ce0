// Preloaded into each measured process. Linux's maxRSS would include the parent's, so VmHWM wins.
const { existsSync, readFileSync, writeSync } = require('node:fs')

process.on('exit', () => {
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : ''
  writeSync(3, /VmHWM:\s*(\d+)/.exec(status)?.[1] ?? String(process.resourceUsage().maxRSS))
})
