"""A real `manage.py serve`, on loopback, with a data folder of its own."""

import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PATIENCE = 90


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(data_dir, **variables):
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "PYTHONUNBUFFERED": "1",
        "THIRTYONE_BOT_DELAY": "0",
        "THIRTYONE_DATA_DIR": str(data_dir),
        **variables,
    }


def manage(data_dir, *arguments, program=MANAGE, **variables):
    """Run a command to its end, as a host would."""
    return subprocess.run(
        [*program, *arguments],
        env=environment(data_dir, **variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


class Server:
    """Use as `with Server(folder) as server`; keywords are environment variables."""

    program = MANAGE
    ready_line = "Thirty-One is at"

    def __init__(self, data_dir, **variables):
        self.data_dir = Path(data_dir)
        self.variables = variables
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = ""
        self._printed = threading.Condition()
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    def arguments(self):
        return ["serve", "--port", str(self.port)]

    def start(self):
        """Start, or start again on the same port and data, and wait until it listens."""
        self.process = subprocess.Popen(
            [*self.program, *self.arguments()],
            env=environment(self.data_dir, **self.variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._listening = False
        settled = threading.Event()
        self._reader = threading.Thread(target=self._read, args=[settled], daemon=True)
        self._reader.start()
        settled.wait(PATIENCE)
        if not self._listening:
            self.kill()
            raise RuntimeError(f"The server did not start:\n{self.output}")
        return self

    def _read(self, settled):
        with self.process.stdout as lines:
            for line in lines:
                with self._printed:
                    self.output += line
                    self._printed.notify_all()
                if self.ready_line in line:
                    self._listening = True
                    settled.set()
        settled.set()

    def prints(self, words):
        """Waits for them, since a line is read a little after it is written."""
        with self._printed:
            return self._printed.wait_for(lambda: words in self.output, PATIENCE)

    def kill(self):
        """Stop it with no warning, like `kill -9`."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self._reader.join(PATIENCE)
            self.process = None

    def stop(self):
        """Ask it to stop, as systemd does, and return its exit code."""
        process = self.process
        process.terminate()
        process.wait(PATIENCE)
        self.kill()
        return process.returncode

    def shell(self, code):
        """Run Python against this server's database, and return what it printed."""
        command = "shell", "--no-imports", "-c", code
        result = manage(self.data_dir, *command, program=self.program, **self.variables)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()
