import { createRoot } from 'react-dom/client'
import { createBrowserRouter, RouterProvider } from 'react-router'
import { routes } from './routes.jsx'

const router = createBrowserRouter(routes, { basename: import.meta.env.BASE_URL })
createRoot(document.getElementById('root')).render(<RouterProvider router={router} />)
