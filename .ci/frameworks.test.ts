// Builds the projects in examples/frameworks with the packed tarball, and asks their servers for every listed page.
import { execSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, inject, onTestFinished, test, vi } from 'vitest'
import { ROOT, textOf } from '../test/support/files.js'
import { repository } from '../test/support/git.js'
import { compile } from '../test/support/typescript.js'

const COMMITTED = '2026-03-04T05:06:07Z'
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'sitemapsmith-frameworks-')))
const projects = join(scratch, 'projects')
const env = {
  ...process.env,
  PATH: [
    join(projects, 'node_modules/.bin'),
    join(scratch, 'node_modules/.bin'),
    process.env.PATH,
  ].join(':'),
  // Vitest sets these for itself, and the frameworks would take them as their own.
  NODE_ENV: undefined,
  BASE_URL: undefined,
  MODE: undefined,
  DEV: undefined,
  PROD: undefined,
  SSR: undefined,
  VITEST: undefined,
  ASTRO_TELEMETRY_DISABLED: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  NO_COLOR: '1',
  GIT_AUTHOR_DATE: COMMITTED,
  GIT_COMMITTER_DATE: COMMITTED,
  npm_config_audit: 'false',
  npm_config_fund: 'false',
}

/** Returns all that the command printed, and throws it if the command fails. */
function sh(command, folder = '.') {
  try {
    return execSync(`(${command}) 2>&1`, { cwd: join(projects, folder), env, encoding: 'utf8' })
  } catch (cause) {
    throw new Error(`${command}\n${cause.stdout}`, { cause })
  }
}

beforeAll(() => {
  cpSync(join(ROOT, 'examples/frameworks'), projects, {
    recursive: true,
    filter: (path) => !path.endsWith('node_modules'),
  })
  sh(
    'git init -q && git add . && git -c user.name=CI -c user.email=ci@example.com commit -qm Start',
  )
  // Node 22 comes first, because npm leaves out the optional packages that need a newer Node.
  sh(
    'echo {} > package.json && npm install --no-package-lock node@22.24.0 @types/node@20.19.43',
    '..',
  )
  sh(`npm ci && npm install --no-save "${inject('tarball')}"`)
})
afterAll(() => rmSync(scratch, { recursive: true }))

const pathsIn = (xml) => xml.match(/(?<=<loc>https:\/\/example\.com)[^<]*/g)
const datedPathsIn = (xml) =>
  pathsIn(
    xml
      .split('\n')
      .filter((line) => line.includes('<lastmod>2026-03-04'))
      .join(''),
  )

function edit(file, from, to) {
  writeFileSync(join(projects, file), textOf(projects, file).replace(from, to))
}

/** Starts a server, and returns the sitemap that it serves, once every page in that has answered 200. */
async function served(command, folder, path) {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  const server = spawn('sh', ['-c', command], {
    cwd: join(projects, folder),
    env: { ...env, HOST: '127.0.0.1', PORT: port },
    detached: true,
    stdio: ['pipe', 'ignore', 'inherit'],
  })
  onTestFinished(() => void process.kill(-server.pid, 'SIGKILL'))

  const get = (address) => fetch(`http://127.0.0.1:${port}${address}`, { redirect: 'manual' })
  const response = await vi.waitFor(() => get(path), { timeout: 120_000, interval: 200 })
  expect([response.status, response.headers.get('content-type')]).toEqual([
    200,
    expect.stringContaining('xml'),
  ])
  const xml = await response.text()
  for (const page of pathsIn(xml)) expect([page, (await get(page)).status]).toEqual([page, 200])
  return xml
}

test('Astro', async () => {
  expect(sh('npm run astro')).toContain('no HTML to read: /search/, /product/[id].')
  const xml = await served('node dist/server/entry.mjs', 'astro', '/shop/sitemap.xml')
  expect(pathsIn(xml)).toEqual([
    '/shop/',
    '/shop/about/',
    '/shop/blog/caf%C3%A9/',
    '/shop/blog/hello/',
    '/shop/de/',
    '/shop/de/about/',
    '/shop/search/',
    '/shop/product/bench/',
  ])
  expect(xml.match(/hreflang="de"/g)).toHaveLength(4)
})

test('Astro dates routes from git, and its build fails on a bad entry', () => {
  edit('astro/astro.config.mjs', 'sitemap({', 'sitemap({ gitDates: true,')
  sh('npm run astro')
  expect(datedPathsIn(textOf(projects, 'astro/dist/client/sitemap.xml'))).toEqual([
    '/shop/',
    '/shop/about/',
    '/shop/de/',
    '/shop/de/about/',
    '/shop/search/',
  ])
  edit('astro/astro.config.mjs', 'sitemap({', "sitemap({ urls: ['mailto:a@example.com'],")
  expect(() => sh('npm run astro')).toThrow('mailto:')
})

test('Vite, in a build and in its dev server', async () => {
  sh('npm run vite')
  const xml = await served('vite preview --host $HOST --port $PORT', 'vite', '/app/sitemap.xml')
  expect(pathsIn(xml)).toEqual([
    '/app/',
    '/app/imprint.html',
    '/app/about',
    '/app/products',
    '/app/products/bench',
  ])
  expect(await served('vite --host $HOST --port $PORT', 'vite', '/app/sitemap.xml')).toBe(xml)
})

test('Next.js', async () => {
  sh('npm run next')
  const xml = await served('next start --hostname $HOST', 'next', '/sitemap.xml')
  const paths = ['/', '/about', '/blog/caf%C3%A9', '/blog/hello', '/imprint', '/search']
  expect(pathsIn(xml)).toEqual([...paths, '/product/bench'])

  expect(
    sh('sitemapsmith build .next --base-url https://example.com --out public', 'next'),
  ).toContain('route-without-values')
  expect(pathsIn(textOf(projects, 'next/public/sitemap.xml'))).toEqual(paths)

  edit('next/sitemap.config.mjs', '{', '{ gitDates: true,')
  sh('sitemapsmith build', 'next')
  expect(datedPathsIn(textOf(projects, 'next/public/sitemap.xml'))).toEqual([
    '/',
    '/about',
    '/imprint',
    '/search',
  ])
})

test('VitePress', async () => {
  sh('npm run vitepress')
  const xml = await served('vitepress preview --port $PORT', 'vitepress', '/sitemap.xml')
  expect(pathsIn(xml)).toEqual(['/', '/guide/setup'])
})

test('--git-dates gives the same days as VitePress, over a history of plain edits', () => {
  const { folder, commit } = repository(join(projects, 'dated'))
  const files = ['index', 'api', 'größe', 'guide/index', 'guide/setup', 'guide/01-intro', 'v1.2']
  const pages = (names, text) =>
    Object.fromEntries(names.map((name) => [`${name}.md`, `# ${name}\n\n${text}\n`]))
  commit(1, {
    '.vitepress/config.mjs': `export default { lastUpdated: true, sitemap: { hostname: 'https://example.com' } }`,
    ...pages(files, 'First'),
  })
  for (let day = 2; day <= 12; day++) commit(day, pages([files[1 + ((day * 5) % 6)]], `Day ${day}`))

  sh('vitepress build', 'dated')
  const daysIn = (xml) =>
    Object.fromEntries(
      Array.from(xml.matchAll(/<loc>([^<]*)<\/loc>\s*<lastmod>(.{10})/g), (match) =>
        match.slice(1),
      ),
    )
  const theirs = daysIn(textOf(folder, '.vitepress/dist/sitemap.xml'))
  sh(
    'sitemapsmith build .vitepress/dist --base-url https://example.com --git-dates . --out ours',
    'dated',
  )
  expect(new Set(Object.values(theirs)).size).toBe(files.length)
  expect(daysIn(textOf(folder, 'ours/sitemap.xml'))).toEqual(theirs)
})

test("the integrations fit the frameworks' own types", async () => {
  const code = `import type { AstroIntegration } from 'astro'
    import type { RouteObject } from 'react-router'
    import astro from 'sitemapsmith/astro'
    import vite from 'sitemapsmith/vite'
    import type { Plugin } from 'vite'
    export const integration: AstroIntegration = astro()
    export const plugin: Plugin = vite({ baseUrl: 'https://example.com', routes: [] as RouteObject[] })`
  writeFileSync(join(projects, 'types.ts'), code)
  expect(await compile(projects, ['types.ts'])).toBe('')
})
