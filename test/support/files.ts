import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { onTestFinished } from 'vitest'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** A new folder with these files, which goes when the test ends. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sitemapsmith-test-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

/** Likewise, with the package installed in it. */
export function projectWith(files = {}) {
  const folder = folderWith({ 'package.json': '{ "type": "module" }', ...files })
  mkdirSync(join(folder, 'node_modules'), { recursive: true })
  symlinkSync(ROOT, join(folder, 'node_modules/sitemapsmith'))
  for (const name of ['zod', 'valibot', 'arktype', '@types', 'vitest'])
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name))
  return folder
}

export function fileWith(name, content) {
  return join(folderWith({ [name]: content }), name)
}

export function textOf(...path) {
  const bytes = readFileSync(join(...path))
  return (path.at(-1).endsWith('.gz') ? gunzipSync(bytes) : bytes).toString()
}

export const namesIn = (folder) => readdirSync(folder).sort()

/** Every name in a folder, with each file's bytes and time. */
export function snapshot(folder) {
  return namesIn(folder).map((name) => {
    const stats = statSync(join(folder, name))
    return stats.isFile()
      ? [name, stats.mtimeMs, readFileSync(join(folder, name), 'latin1')]
      : [name]
  })
}
