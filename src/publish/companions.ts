import { locate } from '#publish-disk'
import type { Build } from '../build/build.js'
import type { Stage, StagedFile } from '../io/stage.js'
import { contentTypeOf, entryFileName } from '../protocol/file-names.js'
import { pathStart } from '../protocol/url-encoding.js'
import type { Destination } from './destinations/destination.js'
import { withSitemapLines } from './plugins/robots.js'
import type { Release } from './release.js'

/** One action of publishing, whose bytes are already staged. */
export type Action = () => Promise<void>

export function publishing(destination: Destination, name: string, staged: StagedFile): Action {
  return async () => {
    if (staged.publish) await staged.publish()
    else await destination.write(name, await staged.read(), contentTypeOf(name))
  }
}

export async function robotsStep(
  build: Build,
  { files }: Release,
  robots: true | string,
  beside: Destination,
  stage: Stage,
): Promise<Action | undefined> {
  const { destination, name } =
    robots === true ? { destination: beside, name: 'robots.txt' } : locate(robots)
  if (robots === true && build.folder.slice(pathStart(build.folder)) !== '/') {
    const message = `robots.txt is written to ${build.folder}, but crawlers read it only at the host's root. Give robots the path of that file.`
    build.tally.log.add({ severity: 'warning', code: 'robots-not-at-root', message })
  }
  const entry = files.filter((file) => file.name === entryFileName(build.plan.settings.name))
  // A job that builds one group leaves robots.txt to the step that writes the index.
  const isPart = build.options.groups !== undefined
  const named = entry.length > 0 || isPart ? entry : files.filter(({ child }) => child)
  const body = withSitemapLines(
    await destination.read(name),
    named.map((file) => build.folder + file.name),
  )
  if (!body) return undefined
  build.tally.note(`${name} gains a Sitemap line.`)
  if (destination === beside) return publishing(destination, name, await stage.add(name, body))
  return () => destination.write(name, body, contentTypeOf(name))
}

/** The file is left out of the report, since its name is the key. */
export async function keyFileStep(
  key: string,
  destination: Destination,
  stage: Stage,
): Promise<Action | undefined> {
  const name = `${key}.txt`
  const old = await destination.read(name)
  if (old && new TextDecoder().decode(old).trim() === key) return undefined
  return publishing(destination, name, await stage.add(name, new TextEncoder().encode(key)))
}
