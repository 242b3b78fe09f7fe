"""Runs on the outside host: race.py SECONDS NODE SOURCE... prints the bytes a second of a download from each source."""

import json
import selectors
import socket
import sys
import time

WARM_UP = 5


def main(seconds: float, node: str, sources: list[str]) -> None:
    downloads, received = selectors.DefaultSelector(), [0] * len(sources)
    for number, source in enumerate(sources):
        connection = socket.create_connection((node, 80), 20, (source, 0))
        connection.sendall(b"GET /sparse.iso HTTP/1.1\r\nHost: node\r\n\r\n")
        downloads.register(connection, selectors.EVENT_READ, (number, connection))
    start, buffer = time.monotonic() + WARM_UP, bytearray(1 << 20)
    while (now := time.monotonic()) < start + seconds:
        for key, _ in downloads.select(0.1):
            number, connection = key.data
            size = connection.recv_into(buffer)
            if now > start:
                received[number] += size
    print(json.dumps([count / seconds for count in received]))


if __name__ == "__main__":
    main(float(sys.argv[1]), sys.argv[2], sys.argv[3:])
