export default {
  baseUrl: 'https://example.com',
  sources: [{ next: '.next', params: { '/product/[id]': [{ id: 'bench' }] } }],
}
