import { type Fields, isPlainObject } from '../util/plain-data.js'

/** Things with a date of their own, which is not the page's. */
const NOT_THE_PAGE = /Object$|^(?:WebSite|Organization|Person|Comment|Review)$/

/** A page's JSON-LD. A block that does not parse is passed over, as search engines do. */
export class LinkedData {
  readonly #nodes: Fields[]

  constructor(blocks: readonly string[]) {
    this.#nodes = blocks
      .flatMap(parse)
      .flatMap((node): unknown => (isPlainObject(node) ? [node, node['@graph']].flat() : []))
      .filter(isPlainObject)
  }

  get modified(): string | undefined {
    const own = this.#nodes.filter((node) => !typesOf(node).some((type) => NOT_THE_PAGE.test(type)))
    return own.map(({ dateModified }) => firstText(dateModified)).find((date) => date !== undefined)
  }

  /** In the shape of the video extension, with addresses as they stand. */
  get videos(): Fields[] {
    return [...new Set(this.#nodes.flatMap((node) => videoObjects(node, 0)))].map((video) => ({
      thumbnailLoc: firstText(video.thumbnailUrl) ?? firstText(video.thumbnail),
      title: firstText(video.name),
      description: firstText(video.description),
      contentLoc: firstText(video.contentUrl),
      playerLoc: firstText(video.embedUrl),
      duration: secondsOf(firstText(video.duration)),
      publicationDate: firstText(video.uploadDate),
      expirationDate: firstText(video.expires),
    }))
  }
}

function parse(block: string): unknown[] {
  try {
    return [JSON.parse(block)].flat() as unknown[]
  } catch {
    return []
  }
}

function typesOf(node: Fields): string[] {
  return [node['@type']]
    .flat()
    .filter((type) => typeof type === 'string')
    .map((type) => type.replace(/.*[/:]/, ''))
}

function videoObjects(value: unknown, depth: number): Fields[] {
  if (typeof value !== 'object' || value === null || depth > 8) return []
  if (isPlainObject(value) && typesOf(value).includes('VideoObject')) return [value]
  return Object.values(value).flatMap((inner) => videoObjects(inner, depth + 1))
}

/** A property may be text, a list, or an object around the text. */
function firstText(value: unknown): string | undefined {
  const first: unknown = Array.isArray(value) ? value[0] : value
  const text = isPlainObject(first) ? (first['@value'] ?? first.url ?? first.contentUrl) : first
  return typeof text === 'string' && text.trim() !== '' ? text.trim() : undefined
}

/** From an ISO 8601 duration such as PT1M30S. */
function secondsOf(duration = ''): number | undefined {
  const parts = /^P(?:0Y)?(?:0M)?(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/i.exec(duration)
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = parts ?? []
  return (
    Math.round(
      ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds),
    ) || undefined
  )
}
