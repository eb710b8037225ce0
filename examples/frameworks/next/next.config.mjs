export default {
  redirects: () => [{ source: '/team', destination: '/about', permanent: true }],
}
