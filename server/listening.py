"""Tunes the socket that the app listens on."""

import contextlib
import socket

import psutil


def answer_at_once(port: int) -> None:
    """Streamlit binds its own socket, without TCP_NODELAY, so each reply's body would wait 40 ms behind its head."""
    with contextlib.suppress(psutil.Error, OSError):
        for link in psutil.Process().net_connections("tcp"):
            if link.status == psutil.CONN_LISTEN and link.laddr and link.laddr.port == port and link.fd >= 0:
                with socket.fromfd(link.fd, link.family, link.type) as listener:
                    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
