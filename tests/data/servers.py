"""Real database servers on loopback, each in a folder of its own that is removed afterwards."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pymysql

from tests.adapters.servers import self_signed
from tests.support import SERVICES, free_port, listening, program, unavailable

PASSWORD = "s3cret-pw"


@contextmanager
def _home():
    """A folder, and the options that run a program in it. These servers refuse to run as root."""
    with tempfile.TemporaryDirectory(prefix="reach-server-") as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        yield Path(folder), options


def _run(*argv, **options):
    done = subprocess.run(list(map(str, argv)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def _until(ready, wait_s=120):
    deadline = time.monotonic() + wait_s
    while not ready():
        assert time.monotonic() < deadline, "The server did not become ready."
        time.sleep(0.1)


def _certificate(folder, options):
    """A file with the certificate and its key, that only the server may read."""
    path = folder / "server.pem"
    path.write_bytes(b"".join(self_signed()))
    path.chmod(0o600)
    os.chown(path, options.get("user", -1), options.get("group", -1))
    return path


@contextmanager
def postgresql():
    initdb = Path(program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).resolve()
    with _home() as (folder, options):
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        # A linguistic collation, as most databases have, so that ordering by code point is really tested.
        locale = ["--locale=C", "--encoding=UTF8", "--locale-provider=icu", "--icu-locale=en"]
        _run(
            initdb, "-N", "-D", "db", "-U", "reach", "-A", "password", "--pwfile=password", *locale, **options
        )
        port, pem = free_port(), _certificate(folder, options)
        argv = [initdb.with_name("postgres"), "-D", "db", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        argv += ["--ssl=on", f"--ssl-cert-file={pem}", f"--ssl-key-file={pem}"]
        with listening(argv, port, **options) as process:
            check = [initdb.with_name("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port)]
            _until(lambda: subprocess.run(check).returncode == 0)
            try:
                yield f"postgresql://reach:{PASSWORD}@127.0.0.1:{port}/postgres"
            finally:
                # SIGTERM would wait for every client to leave.
                process.send_signal(signal.SIGINT)


@contextmanager
def mariadb():
    with _home() as (folder, options):
        common = [
            "--no-defaults",
            f"--datadir={folder}/db",
            "--innodb-log-file-size=4M",
            "--skip-ssl",
            f"--tmpdir={folder}",
        ]
        _run(
            program("mariadb-install-db"),
            *common,
            "--auth-root-authentication-method=normal",
            "--skip-test-db",
            **options,
        )
        port = free_port()
        argv = [
            program("mariadbd"),
            *common,
            f"--port={port}",
            "--bind-address=127.0.0.1",
            f"--socket={folder}/socket",
        ]
        with listening([*argv, "--innodb-flush-log-at-trx-commit=0"], port, **options):
            _make_shop(port)
            yield f"mariadb://reach:{PASSWORD}@127.0.0.1:{port}/shop"


@contextmanager
def mysql():
    # Debian's `mysqld` is MariaDB's.
    mysqld = SERVICES.parent.parent / "mysql" / "bin" / "mysqld"
    if not mysqld.is_file():
        unavailable("MySQL")
    with _home() as (folder, options):
        port, pem = free_port(), _certificate(folder, options)
        common = [mysqld.resolve(), "--no-defaults", f"--datadir={folder}/db", f"--tmpdir={folder}"]
        common += [
            "--innodb-redo-log-capacity=8M",
            "--innodb-flush-method=nosync",
            "--innodb-doublewrite=OFF",
        ]
        common += [f"--ssl-cert={pem}", f"--ssl-key={pem}", "--performance-schema=OFF", "--skip-log-bin"]
        _run(*common, "--initialize-insecure", **options)
        where = [f"--port={port}", "--bind-address=127.0.0.1", f"--socket={folder}/socket", "--mysqlx=OFF"]
        with listening([*common, *where], port, **options) as process:
            _make_shop(port)
            try:
                yield f"mysql://reach:{PASSWORD}@127.0.0.1:{port}/shop"
            finally:
                # Its files are thrown away, and a clean stop is slow.
                process.kill()


def _make_shop(port):
    with pymysql.connect(host="127.0.0.1", port=port, user="root") as admin, admin.cursor() as cursor:
        cursor.execute("CREATE DATABASE shop CHARACTER SET utf8mb4")
        cursor.execute("CREATE USER reach@'127.0.0.1' IDENTIFIED BY %s", [PASSWORD])
        cursor.execute("GRANT ALL ON *.* TO reach@'127.0.0.1' WITH GRANT OPTION")


@contextmanager
def mongodb():
    with tempfile.TemporaryDirectory(prefix="reach-server-") as folder:
        port = free_port()
        argv = [program("mongod"), "--dbpath", folder, "--port", port, "--bind_ip", "127.0.0.1"]
        with listening([*argv, "--nounixsocket", "--wiredTigerCacheSizeGB", "0.25"], port):
            yield f"mongodb://127.0.0.1:{port}/shop"


@contextmanager
def opensearch():
    script = Path(program("opensearch"))
    installed = script.resolve().parent.parent
    # The Java that came with it, since the system's may be too old.
    java = Path(shutil.which("java", path=script.parent) or program("java")).resolve()
    with _home() as (folder, options):
        # It writes beside its own files, so it gets a home of links to them. Each module slows its start.
        for name in ("config", "logs", "modules", "plugins", "tmp"):
            (folder / name).mkdir()
        for name in (
            "bin",
            "lib",
            "modules/analysis-common",
            "modules/lang-painless",
            "modules/transport-netty4",
        ):
            (folder / name).symlink_to(installed / name)
        (folder / "config" / "log4j2.properties").write_text("rootLogger.level = error")
        for path in folder.iterdir() if "user" in options else ():
            os.lchown(path, options["user"], options["group"])
        port = free_port()
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": free_port(),
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        # Its own script would start Java three more times.
        argv = [
            java,
            "-Xms256m",
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
        ]
        argv += [
            f"-javaagent:{installed}/agent/opensearch-agent.jar",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
        ]
        argv += [f"-Dopensearch.path.home={folder}", f"-Dopensearch.path.conf={folder}/config"]
        argv += [
            f"-Djava.io.tmpdir={folder}/tmp",
            "-Dopensearch.distribution.type=tar",
            "-Dlog4j2.disable.jmx=true",
        ]
        argv += ["-cp", f"{installed}/lib/*", "org.opensearch.bootstrap.OpenSearch"]
        argv += [f"-E{name}={value}" for name, value in settings.items()]
        with listening(argv, port, wait_s=240, env={"PATH": os.environ["PATH"]}, **options):
            url = f"http://127.0.0.1:{port}"
            health = f"{url}/_cluster/health?wait_for_status=yellow"
            _until(lambda: httpx.get(health, timeout=60, trust_env=False).is_success)
            yield url
