"""The PC's end of the console's serial port: a pseudo-terminal, or a socket where there is none."""

import os
import select
import socket
import sys
from typing import Protocol

from pillbox_base.errors import PillboxError

_CHUNK = 4096


class Port(Protocol):
    name: str  # what mpremote connects to

    def read(self, timeout: float) -> bytes: ...

    def write(self, data: bytes) -> int:
        """Never blocks. Returns how many bytes it took."""

    def close(self) -> None: ...


class TerminalPort:
    def __init__(self) -> None:
        if sys.platform == "win32":
            raise PillboxError("Windows has no pseudo-terminals.")
        import tty

        # Holding the client's end open too lets clients come and go.
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        self.name = os.ttyname(self._theirs)

    def read(self, timeout: float) -> bytes:
        ready, _, _ = select.select([self._ours], [], [], timeout)
        return os.read(self._ours, _CHUNK) if ready else b""

    def write(self, data: bytes) -> int:
        try:
            return os.write(self._ours, data)
        except BlockingIOError:
            return 0

    def close(self) -> None:
        os.close(self._ours)
        os.close(self._theirs)


class SocketPort:
    """Listens to this machine only. A new client takes the place of the one before."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._client: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def read(self, timeout: float) -> bytes:
        sockets = [self._listener, self._client] if self._client else [self._listener]
        ready, _, _ = select.select(sockets, [], [], timeout)
        if self._client and self._client in ready:
            try:
                if data := self._client.recv(_CHUNK):
                    return data
            except ConnectionError:
                pass
            self._hang_up()
        elif ready:
            self._hang_up()
            self._client, _ = self._listener.accept()
            self._client.setblocking(False)
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return b""

    def write(self, data: bytes) -> int:
        try:
            return self._client.send(data) if self._client else len(data)
        except BlockingIOError:
            return 0
        except ConnectionError:
            return len(data)

    def close(self) -> None:
        self._hang_up()
        self._listener.close()

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
            self._client = None


def open_port(as_socket: bool) -> Port:
    return SocketPort() if as_socket or sys.platform == "win32" else TerminalPort()
