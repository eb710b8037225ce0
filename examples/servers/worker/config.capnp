using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(
    name = "sitemap",
    worker = (modules = [(name = "worker", esModule = embed "dist/worker.js")], compatibilityDate = "2026-01-01"),
  )],
  sockets = [(name = "http", address = "127.0.0.1:3000", http = (), service = "sitemap")],
);
