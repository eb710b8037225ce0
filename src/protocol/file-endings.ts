import { pathEnd } from './url-encoding.js'

// Lists, since a dot alone proves nothing: /v1.2 and /people/j.doe are pages.
const endings = (list: string): Set<string> => new Set(list.split(/\s+/))

const DOCUMENTS = endings(`html htm xhtml shtml php asp aspx jsp cfm cgi md pdf rtf epub doc docx
  xls xlsx ppt pptx odt ods odp ps`)

const ASSETS =
  endings(`css js mjs map json webmanifest wasm xml xsl rss atom txt csv tsv ics kml kmz
  gpx jpg jpeg png gif webp avif svg ico bmp tif tiff woff woff2 ttf otf eot mp3 wav ogg flac m4a mp4
  m4v mov avi mkv webm m3u8 vtt zip gz tgz tar bz2 xz rar 7z dmg exe apk`)

function endingOf(url: string): string {
  const end = pathEnd(url)
  return url.slice(url.lastIndexOf('.', end) + 1, end).toLowerCase()
}

/** Something that a page uses or offers, and that is no page itself. */
export function namesAsset(url: string): boolean {
  return ASSETS.has(endingOf(url))
}

export function namesFile(url: string): boolean {
  const ending = endingOf(url)
  return DOCUMENTS.has(ending) || ASSETS.has(ending)
}
