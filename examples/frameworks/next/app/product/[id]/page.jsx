export default function Page() {
  return <main>A product</main>
}
