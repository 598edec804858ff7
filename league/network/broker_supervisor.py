"""Runs a program until standard input closes, so that the broker never outlives a host that was killed."""

import signal
import subprocess
import sys
import threading


def main() -> int:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the host, which then closes the pipe.
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def end_with_the_host() -> None:
        with open(0, "rb", buffering=0, closefd=False) as pipe:
            pipe.read()
        program.terminate()

    threading.Thread(target=end_with_the_host, daemon=True).start()
    return program.wait()


if __name__ == "__main__":
    sys.exit(main())
