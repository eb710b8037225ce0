"""Runs OpenStack Swift with its S3 API on loopback, for the tests of the S3 destination.

Usage: /usr/bin/python3 s3-server.py FOLDER. It needs Debian's python3-swift and memcached.
Once it listens, FOLDER/endpoint holds its address. The keys are test:tester and testing.
"""

import array
import logging
import os
import pathlib
import signal
import subprocess
import sys

import eventlet
import eventlet.wsgi
from swift.common import utils

# There is no syslog and no /etc/swift here. Both must be settled before the servers are imported.
utils.ThreadSafeSysLogHandler = lambda **_: logging.StreamHandler()
utils.HASH_PATH_SUFFIX = b"sitemapsmith"
utils.eventlet_monkey_patch()

from swift.account.server import AccountController
from swift.common.middleware import copy, listing_formats, memcache, tempauth
from swift.common.middleware.s3api import s3api
from swift.common.ring import RingData
from swift.common.wsgi import SwiftHttpProtocol
from swift.container.server import ContainerController
from swift.obj.server import ObjectController
from swift.proxy.server import Application

HOST = "127.0.0.1"
FOLDER = pathlib.Path(sys.argv[1]).resolve()
SETTINGS = {
    "swift_dir": str(FOLDER),
    "devices": str(FOLDER),
    "mount_check": "false",
    "account_autocreate": "true",
    "fallocate_reserve": "0",
    "log_level": "ERROR",
}


def listen(application):
    socket = eventlet.listen((HOST, 0))
    options = {"log_output": False, "protocol": SwiftHttpProtocol, "capitalize_response_headers": False}
    eventlet.spawn(eventlet.wsgi.server, socket, application, **options)
    return socket.getsockname()[1]


def start_storage():
    (FOLDER / "disk").mkdir(parents=True)
    for kind, controller in (("account", AccountController), ("container", ContainerController), ("object", ObjectController)):
        port = listen(controller(SETTINGS))
        device = {"id": 0, "region": 1, "zone": 1, "device": "disk", "weight": 1}
        device.update(ip=HOST, port=port, replication_ip=HOST, replication_port=port)
        RingData([array.array("H", [0, 0])], [device], 31).save(str(FOLDER / f"{kind}.ring.gz"))


def start_cache():
    with eventlet.listen((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    as_root = ["-u", "root"] if os.geteuid() == 0 else []
    process = subprocess.Popen(["memcached", "-l", HOST, "-p", str(port), "-U", "0", *as_root])
    while process.poll() is None:
        try:
            eventlet.connect((HOST, port)).close()
            return process, port
        except OSError:
            eventlet.sleep(0.05)
    sys.exit("memcached did not start")


def proxy(cache_port):
    layers = (
        (copy, {}),
        (tempauth, {"user_test_tester": "testing .admin", "user_test_reader": "reading"}),
        # Short pages, so that a listing of a few files is already paged. Each object has its own ACL.
        (s3api, {"max_bucket_listing": "4", "s3_acl": "true"}),
        (listing_formats, {}),
        (memcache, {"memcache_servers": f"{HOST}:{cache_port}"}),
    )
    application = Application(SETTINGS)
    for module, options in layers:
        application = module.filter_factory(SETTINGS, **options)(application)
    return application


start_storage()
cache, cache_port = start_cache()
signal.signal(signal.SIGTERM, lambda *_: (cache.terminate(), os._exit(0)))
try:
    (FOLDER / "endpoint").write_text(f"http://{HOST}:{listen(proxy(cache_port))}")
    while True:
        eventlet.sleep(1)
finally:
    cache.terminate()
