import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))

export const job = (fields) => [here('jobs/main.js'), JSON.stringify(fields)]
export const sitemapCli = here('peers/node_modules/sitemap/dist/cli.js')
export const cli = (...words) => [here('../dist/src/cli/main.js'), ...words]

/**
 * Runs a whole process, and gives its seconds, its peak megabytes and what it printed. It takes
 * Node's arguments, or an object with those as `words` and any of:
 * another `node`, a `program` that is not Node, a `cwd`, and `countIn` to read the count.
 */
export async function run(contender) {
  const { words = contender, node = process.execPath, program, cwd = here('..') } = contender
  const { countIn = (printed) => printed } = contender
  const preload = program ? [] : ['--require', here('jobs/peak-memory.cjs')]
  const start = performance.now()
  const child = spawn(program ?? node, [...preload, ...words], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  })
  const [printed, peak, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stdio[3]),
    once(child, 'exit'),
  ])
  if (status !== 0) throw new Error(`${program ?? 'node'} ${words.join(' ')} ended with ${status}`)
  const seconds = (performance.now() - start) / 1000
  return { seconds, megabytes: Number(peak) / 1024, printed: countIn(printed) }
}

/** Runs each contender in turn, round after round, and checks that every output is complete. */
export async function compare({ contenders, count, rounds, out }) {
  const samples = new Map(Object.keys(contenders).map((name) => [name, []]))
  for (let round = 0; round < rounds; round++) {
    for (const [name, words] of Object.entries(contenders)) {
      rmSync(out, { recursive: true, force: true })
      mkdirSync(out)
      const sample = await run(typeof words === 'function' ? words() : words)
      const found = sample.printed === '' ? urlsIn(out) : Number(sample.printed)
      const wanted = typeof count === 'object' ? count[name] : count
      if (found !== wanted) throw new Error(`${name} gave ${found} of ${wanted}`)
      samples.get(name).push(sample)
    }
  }
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1]
  return [...samples].map(([name, all]) => ({
    name,
    seconds: median(all.map(({ seconds }) => seconds)),
    megabytes: Math.max(...all.map(({ megabytes }) => megabytes)),
  }))
}

function urlsIn(folder) {
  let count = 0
  for (const name of readdirSync(folder).filter((file) => /\.xml(\.gz)?$/.test(file))) {
    const stored = readFileSync(join(folder, name))
    const xml = name.endsWith('.gz') ? gunzipSync(stored) : stored
    if (!/<\/(urlset|sitemapindex)>\s*$/.test(xml.subarray(-30).toString()))
      throw new Error(`${name} is cut off`)
    for (let at = xml.indexOf('</url>'); at !== -1; at = xml.indexOf('</url>', at + 6)) count++
  }
  return count
}
