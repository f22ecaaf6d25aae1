"""The embedded Postgres server: one per home, on a private Unix socket, running until it is stopped."""

import os
import pwd
import shutil
import subprocess
from pathlib import Path

import psutil
from filelock import FileLock
from psycopg.pq import PGconn, Ping

from news_resources.db.binaries import postgres_programs
from news_resources.digests import digest
from news_resources.errors import ContrasteError
from news_resources.settings import Settings

ROLE = "contraste"
PORT = 5432  # only part of the socket's name, stated so that PGPORT cannot change it
OWN_FOLDER = Path("/proc/self/cwd")


def database_url(settings: Settings) -> str:
    """DATABASE_URL, or else the address of the embedded server, which is started if need be."""
    if settings.database_url:
        # Hosting services hand out postgres://, which SQLAlchemy under Dagster does not know.
        return settings.database_url.replace("postgres://", "postgresql://", 1)
    return EmbeddedServer(settings.home).start()


class EmbeddedServer:
    def __init__(self, home: Path) -> None:
        self.data = home / "postgres"
        self.lock = FileLock(home / "postgres.lock")
        # Postgres refuses to run as root.
        self.stand_in = pwd.getpwnam("nobody") if os.geteuid() == 0 else None

    def start(self) -> str:
        try:
            with self.lock:
                if not self.data.exists():
                    self._create()
                sockets = self._socket_folder()
                if not self._answers():
                    self._stop_if_running()  # a cleaner of /tmp has taken its socket
                    options = f"-c listen_addresses= -k {sockets}"
                    self._run(self.data, "pg_ctl", "start", "--wait", "--log=server.log", "-o", options)
        except OSError as error:
            raise ContrasteError(
                f"The database cannot be kept in {self.data.parent} ({error.strerror}): "
                "set CONTRASTE_HOME to a folder that you can write to."
            ) from error
        return f"postgresql://{ROLE}@/postgres?host={sockets}&port={PORT}"

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.data.exists():
            return False
        with self.lock:
            running = self._stop_if_running()
            shutil.rmtree(self._socket_folder())
        return running

    def _create(self) -> None:
        # Built aside and renamed, so an interrupted first start leaves no half of a database.
        draft = self.data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        self._make_private(draft)
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        self._run(draft, "initdb", f"--username={ROLE}", "--auth-local=trust", "--auth-host=reject", *locale)
        draft.rename(self.data)

    def _socket_folder(self) -> Path:
        # A socket's path holds about 100 bytes, so it cannot be under the home. The time of creation
        # tells this database from a deleted one at the same path, whose server may still be up.
        created = (self.data / "PG_VERSION").stat().st_mtime_ns
        folder = Path("/tmp") / f"contraste-{digest(self.data, created)}"
        if not os.path.lexists(folder):
            self._make_private(folder)
        if folder.lstat().st_uid != self.data.stat().st_uid or folder.lstat().st_mode & 0o077:
            raise ContrasteError(f"The database's socket folder {folder} is not private: remove it.")
        return folder

    def _make_private(self, folder: Path) -> None:
        folder.mkdir(mode=0o700)
        if self.stand_in:
            os.chown(folder, self.stand_in.pw_uid, self.stand_in.pw_gid)

    def _stop_if_running(self) -> bool:
        # The file outlives a crash and is copied with its home, so its process may be anyone's.
        try:
            pid, _, _, _, sockets, *_ = (self.data / "postmaster.pid").read_text().splitlines()
            running = sockets == str(self._socket_folder()) and psutil.Process(int(pid)).name() == "postgres"
        except (FileNotFoundError, ValueError, psutil.Error):
            return False
        if running:
            self._run(self.data, "pg_ctl", "stop", "--wait", "--mode=fast")
        return running

    def _answers(self) -> bool:
        address = f"host={self._socket_folder()} port={PORT} user={ROLE} dbname=postgres"
        return PGconn.ping(address.encode()) != Ping.NO_RESPONSE

    def _run(self, data: Path, program: str, *arguments: str) -> None:
        # The stand-in may be barred from the folders above the data; started inside, it needs none of them.
        path = OWN_FOLDER if self.stand_in and OWN_FOLDER.exists() else data
        done = subprocess.run(
            [postgres_programs() / program, *arguments, f"--pgdata={path}"],
            cwd=data,
            env={"PATH": os.defpath, "LC_ALL": "C"},
            user=self.stand_in.pw_uid if self.stand_in else None,
            group=self.stand_in.pw_gid if self.stand_in else None,
            extra_groups=[] if self.stand_in else None,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            start_new_session=True,  # Ctrl-C must not reach a server that other commands use
        )
        if done.returncode:
            reason = " ".join(done.stderr.split()).rstrip(".")
            raise ContrasteError(f"The embedded database failed ({reason}): see {data / 'server.log'}.")
