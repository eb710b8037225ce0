import { join } from 'node:path'
import { expect, test } from 'vitest'
import { projectWith, ROOT, textOf } from '../support/files.js'
import { cli, start } from '../support/processes.js'

test('init extension writes a package that compiles and passes its test as it is', async () => {
  const folder = projectWith()
  expect((await cli('init extension job-posting', { cwd: folder })).status).toBe(0)
  const cwd = join(folder, 'job-posting')
  const { status, stdout } = await start('npm', ['test'], {
    cwd,
    env: { PATH: `${join(ROOT, 'node_modules/.bin')}:${process.env.PATH}` },
  }).ended
  expect([status, stdout]).toEqual([0, expect.stringContaining('2 passed')])
  expect([textOf(cwd, 'README.md'), textOf(cwd, 'index.ts')]).toEqual([
    expect.stringContaining('# sitemapsmith-job-posting'),
    expect.stringContaining("key: 'jobPosting'"),
  ])
  expect((await cli('init extension job-posting', { cwd: folder })).status).toBe(2)
})

test.each(['../x', 'news', 'xml-feed', 'loc'])('%s cannot name an extension', async (name) => {
  expect((await cli(['init', 'extension', name], { cwd: projectWith() })).status).toBe(2)
})
