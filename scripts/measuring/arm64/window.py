"""Open the console offscreen on the simulated rig, wait until its loop follows figures, and photograph it."""

import os
import sys
import time
from contextlib import closing

PATIENCE_S = 1800


def main(picture):
    # The loop's process imports this module again, and must stay free of Qt.
    from PySide6.QtWidgets import QApplication

    from buzzref.rigs import factories
    from controller.loop import process
    from gui.console import Console
    from gui.model.application import Application

    # Emulated, the first search for figures takes minutes, and would pass for a hung loop.
    process.HUNG_S = PATIENCE_S
    app = QApplication(["buzzref", "-platform", "offscreen"])
    with closing(Application(factories())) as application:
        application.practice()
        console, deadline = Console(application), time.monotonic() + PATIENCE_S
        console.resize(800, 480)
        console.show()
        while not application.link.state.figures:
            if application.link.failure or time.monotonic() > deadline:
                sys.exit(f"The rig did not start. {application.link.failure}")
            app.processEvents()
            time.sleep(0.25)
        console.grab().save(picture)
        print(f"The console opened, and follows {len(application.link.state.figures)} figures: {picture}")
        console.close()


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    main(sys.argv[1])
