/** Represents any module of your app. */
export function findPages(): { path: string; photos: string[] }[] {
  return [
    { path: '/', photos: [] },
    { path: '/about', photos: ['/team.jpg'] },
  ]
}
