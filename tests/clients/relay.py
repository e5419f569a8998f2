"""A link to a server on loopback that a test can break."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self.loses_responses = False
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", port))
                self._sockets += [client, server]
                for ends in [(client, server, False), (server, client, True)]:
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target, is_response):
        with suppress(OSError):
            while data := source.recv(65536):
                if not (is_response and self.loses_responses):
                    target.sendall(data)

    def cut(self):
        """Ends the connections that it has. New ones work."""
        sockets, self._sockets = self._sockets, []
        for end in sockets:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)
        self.loses_responses = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._sockets.append(self._listener)
        self.cut()
