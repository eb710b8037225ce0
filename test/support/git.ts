import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { folderWith } from './files.js'

/** Noon on a day of January 2026, as a `lastmod`. */
export const day = (number: number) =>
  new Date(Date.UTC(2026, 0, number, 12)).toISOString().replace('.000', '')

/** A new repository, or the one in `folder`. Commits take the day that they are given. */
export function repository(folder = folderWith()) {
  mkdirSync(folder, { recursive: true })
  let date = day(1)
  const git = (...words: string[]) =>
    execFileSync('git', ['-c', 'protocol.file.allow=always', ...words], {
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
      env: {
        ...process.env,
        GIT_CONFIG_GLOBAL: '/dev/null',
        GIT_AUTHOR_NAME: 'Test',
        GIT_AUTHOR_EMAIL: 'test@example.com',
        GIT_AUTHOR_DATE: date,
        GIT_COMMITTER_NAME: 'Test',
        GIT_COMMITTER_EMAIL: 'test@example.com',
        GIT_COMMITTER_DATE: date,
      },
    }).trim()
  const write = (files: Record<string, string>) => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true })
      writeFileSync(join(folder, name), content)
    }
  }
  git('init', '--initial-branch=main')
  return {
    folder,
    git,
    write,
    commit(number: number, files: Record<string, string> = {}) {
      date = day(number)
      write(files)
      git('add', '--all')
      git('commit', '--allow-empty', '--message', `Day ${number}`)
      return git('rev-parse', 'HEAD')
    },
    merge(number: number, branch: string) {
      date = day(number)
      git('merge', '--no-ff', '--no-edit', branch)
    },
  }
}
