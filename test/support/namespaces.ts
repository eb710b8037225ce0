import { spawnSync } from 'node:child_process'
import { CLI, start } from './processes.js'

/** Whether this user may mount and make PID namespaces. .ci/run requires it. */
export const canUnshare =
  process.env.TEST_UNSHARE === 'required' ||
  spawnSync('unshare', ['--mount', '--pid', '--fork', 'mount', '-t', 'tmpfs', 'test', '/mnt'])
    .status === 0

/** Runs a shell script whose mounts nobody else sees. In it, `sitemapsmith` is the CLI. */
export function withOwnMounts(script, options) {
  const cli = `sitemapsmith() { "${process.execPath}" "${CLI}" "$@"; }`
  return start('unshare', ['--mount', 'sh', '-ec', `${cli}\n${script}`], options).ended
}
