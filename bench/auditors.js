import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { cli } from './measure.js'

const CONCURRENCY = ['--concurrency', '16']
const folder = new URL('peers/linkinator/', import.meta.url)
const installed = (path) => fileURLToPath(new URL(`node_modules/${path}`, folder))

/** `--strict` makes any finding fail the run, since the site is sound. */
export function audit(site) {
  return {
    words: cli('audit', site, ...CONCURRENCY, '--strict', '--json', '--quiet'),
    countIn: (printed) => JSON.parse(printed).checked,
  }
}

/** It needs Node 22, so the two are installed on first use. It skips every link that leaves the site. */
export function linkinator(site) {
  if (!existsSync(installed('linkinator')))
    execSync('npm ci --loglevel=error', { cwd: folder, stdio: 'inherit' })
  const options = ['--sitemap', ...CONCURRENCY, '--skip', `^(?!${site})`, '--format', 'json']
  return {
    node: installed('node/bin/node'),
    words: [installed('linkinator/build/src/cli.js'), site, ...options, '--verbosity', 'info'],
    countIn(printed) {
      const pages = JSON.parse(printed).links.filter(
        ({ url, state }) => state === 'OK' && url.endsWith('/'),
      )
      return new Set(pages.map(({ url }) => url)).size
    },
  }
}
