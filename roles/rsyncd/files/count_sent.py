"""Add a line to a log with the bytes that the client on standard input has got, by the kernel's count."""

import socket
import struct
import sys
import time

BYTES_ACKED = 120  # its place in struct tcp_info

info = socket.socket(fileno=0).getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, BYTES_ACKED + 8)
(sent,) = struct.unpack_from("Q", info, BYTES_ACKED)
with open(sys.argv[1], "a", encoding="ascii") as log:
    log.write(f"{time.strftime('%FT%T%z')} {sent}\n")
