import type { Tally } from '../problems/tally.js'
import { UrlResolver } from '../protocol/urls.js'
import type { Settings } from './options.js'
import type { RunOptions } from './run-options.js'
import type { SourceContext } from './source.js'

interface Listener extends Pick<SourceContext, 'withhold' | 'defer'> {
  settings: Settings
  options: RunOptions
  tally: Tally
  fields: readonly string[]
  inputs: Set<string>
}

/** What one build shows its sources, and where what they tell it goes. */
export function sourceContext({
  settings,
  options,
  tally,
  fields,
  inputs,
  withhold,
  defer,
}: Listener): SourceContext {
  const urls = new UrlResolver(settings)
  return {
    baseUrl: settings.baseUrl,
    signal: options.signal,
    fields,
    pageUrl(given, fromOrigin = false) {
      urls.fromOrigin = fromOrigin
      const url = urls.pageUrl(given)
      return typeof url === 'string' ? url : undefined
    },
    report: tally.log.add.bind(tally.log),
    exclude: tally.exclude.bind(tally),
    withhold,
    defer,
    note: tally.note.bind(tally),
    progress: (status) => options.onProgress?.({ urls: tally.urls, status }),
    input: (path) => inputs.add(path),
  }
}
