import { failure } from '../../problems/error.js'
import type { Path } from '../../problems/problem.js'
import { quote } from '../../util/wording.js'

/** A path, or a route object of React Router or Vue Router. */
export type RouteConfig =
  | string
  | {
      /** Its path, from that of its parent unless it starts with a slash. */
      path?: string | undefined
      /** Whether it is what its parent's path shows. */
      index?: boolean | undefined
      /** The routes that are nested in it. */
      children?: readonly RouteConfig[] | undefined
    }

/** The fields of either router's route objects that we read. */
export interface RouteObject {
  path?: unknown
  children?: unknown
  redirect?: unknown
  element?: { type?: unknown } | null
  Component?: unknown
  component?: unknown
  components?: { default?: unknown }
  lazy?: unknown
}

export interface FlatRoute {
  /** Its whole path. */
  pattern: string
  isRedirect: boolean
  /** Its component, or the function that loads it. */
  view: unknown
}

/** `*` in React Router, and `/:pathMatch(.*)*` in Vue Router. */
const NOT_FOUND = /^\/?(?:\*|:\w+\(\.\*\)\*?)$/

/** One route for each path. An index route takes the place of its parent. */
export function flattenRoutes(routes: unknown): FlatRoute[] {
  const found = new Map<string, FlatRoute>()

  function add(list: unknown, parent: string, at: Path): void {
    if (!Array.isArray(list)) throw wrongShape('a list of paths or route objects', list, at)
    for (const [index, item] of (list as unknown[]).entries()) {
      if (item == null || item === false) continue
      const route = (typeof item === 'string' ? { path: item } : item) as RouteObject
      const { path = '', children = [] } = route
      if (typeof route !== 'object' || typeof path !== 'string')
        throw wrongShape('a path or a route object', item, [...at, index])
      if (NOT_FOUND.test(path)) continue

      const pattern = path.startsWith('/')
        ? path
        : path === ''
          ? parent
          : `${parent.replace(/\/$/, '')}/${path}`
      const view =
        route.element?.type ??
        route.Component ??
        route.component ??
        route.components?.default ??
        route.lazy
      const isRedirect =
        route.redirect != null || (view as { name?: unknown } | undefined)?.name === 'Navigate'
      // A parent is a page if it has a path and a view. Otherwise it only groups its children.
      const isLeaf = Array.isArray(children) && children.length === 0
      if (isLeaf || (path !== '' && (view !== undefined || isRedirect)))
        found.set(pattern, { pattern, isRedirect, view })
      add(children, pattern, [...at, index, 'children'])
    }
  }

  add(routes, '/', ['routes'])
  return [...found.values()]
}

function wrongShape(expected: string, given: unknown, path: Path): Error {
  return failure('invalid-option', `Expected ${expected}, but got ${quote(given)}.`, { path })
}
