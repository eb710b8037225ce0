import type { SourceContext, SourceRecord } from '../../../build/source.js'
import { failure } from '../../../problems/error.js'
import { namesAsset } from '../../../protocol/file-endings.js'
import { MAX_LOC_LENGTH } from '../../../protocol/limits.js'
import { formatCount } from '../../../util/wording.js'
import type { LineReader } from '../line-reader.js'
import type { FileOptions } from '../options.js'

// The common and combined formats, perhaps with a virtual host in front.
const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`
const LINE = new RegExp(
  String.raw`^(?:([\w.-]+):\d+ )?[^[]{1,500}\[\d\d?/\w{3}/\d{4}:[^\]]{8,20}\] ${QUOTED} (\d{3}) \S+(?: ${QUOTED} ${QUOTED})?`,
)

/** Crawlers that index. Advertising and preview bots are left out, since they follow visitors. */
const SEARCH_ENGINE =
  /googlebot|bingbot|yandex(?:mobile)?bot|baiduspider|duckduckbot|applebot|yeti\/|seznambot|yahoo! slurp|sogou web spider|petalbot|qwantbot|mojeekbot/i

export function isLogLine(line: string): boolean {
  return LINE.test(line)
}

/** The pages in an access log. It gives no dates: a visit is not a change. */
export class LogReader implements LineReader {
  readonly #host: string | undefined
  #linesWithAgent = 0
  #unreadable = 0
  #firstUnreadable: number | undefined

  constructor(
    private readonly source: string,
    private readonly options: FileOptions,
    private readonly context: SourceContext,
  ) {
    this.#host = context.baseUrl && withoutWww(new URL(context.baseUrl).hostname)
  }

  read(text: string, line: number): SourceRecord | undefined {
    const parts = LINE.exec(text)
    if (!parts) {
      if (text.trim() !== '')
        [this.#unreadable, this.#firstUnreadable] = [
          this.#unreadable + 1,
          this.#firstUnreadable ?? line,
        ]
      return undefined
    }
    const [, host, request = '', status, , agent] = parts
    if (agent !== undefined) this.#linesWithAgent++
    const path = this.#pathOf(request)
    const reason = this.#whyNot(path, status, agent, host)
    if (reason === undefined) return { entry: path, source: this.source, line, fromOrigin: true }
    this.context.exclude(reason)
    return undefined
  }

  end(): void {
    const { source, options, context } = this
    if (this.#linesWithAgent === 0 && !options.allVisitors) {
      const message =
        "This log has no user agents, so search engines' requests cannot be told from visitors' private ones. To list what anyone fetched, pass --all-visitors, and check the result before you publish it."
      throw failure('log-without-agents', message, { source })
    }
    context.note(
      `${source}: an access log; listing the pages that ${options.allVisitors ? 'anyone' : 'a search engine'} fetched.`,
    )
    if (this.#unreadable === 0) return
    const message = `This line is not in the common or combined log format. Lines like it were skipped: ${formatCount(this.#unreadable)}.`
    context.report({
      severity: 'warning',
      code: 'unreadable-log-line',
      message,
      source,
      line: this.#firstUnreadable,
    })
  }

  #pathOf(request: string): string | undefined {
    const target = /^GET (\/(?!\/)\S*)(?: HTTP\/[\d.]+)?$/.exec(request)?.[1]
    // Servers log bytes outside ASCII as \xHH.
    const path = target
      ?.replace(/\\x([\da-f]{2})/gi, '%$1')
      .replace(/\\(["\\])/g, (_, mark: string) => encodeURIComponent(mark))
    return path?.replace(this.options.keepQuery ? /#.*/ : /(?:[?#]|;jsessionid=).*/i, '')
  }

  #whyNot(
    path: string | undefined,
    status: string | undefined,
    agent = '',
    host?: string,
  ): string | undefined {
    if (path === undefined) return 'not a GET of a path'
    if (status !== '200' && status !== '304') return 'not status 200 or 304'
    if (namesAsset(path) || path.includes('/.')) return 'not a page'
    if (!this.options.allVisitors && !SEARCH_ENGINE.test(agent))
      return 'not fetched by a search engine'
    if (host && this.#host && withoutWww(host) !== this.#host) return 'another host'
    // Anyone can put an address in a log, so a bad one must not stop the build.
    const url = this.context.pageUrl(path, true)
    return url === undefined || url.length > MAX_LOC_LENGTH ? 'not a valid URL' : undefined
  }
}

function withoutWww(host: string): string {
  return host.toLowerCase().replace(/^www\./, '')
}
