"""Runs Buzzref's code as if on another system: elsewhere.py win32|darwin COMMANDS_AS_JSON

Only Buzzref's own modules are deceived, since each library has another build for each system.
"""

import builtins
import importlib
import json
import pkgutil
import re
import sys

PACKAGES = ("buzzref", "common", "controller", "game", "gui", "league", "simulator", "vision")
ONLY_LINUX = r"gpiozero|lgpio|os\.(sched_\w+|fdatasync|posix_fa\w+|pipe2|O_DIRECT)|select\.epoll"
ONLY_UNIX = (
    r"fcntl|termios|tty|pty|resource|pwd|grp|readline|curses|select\.poll|socket\.AF_UNIX"
    r"|time\.(tzset|clock_gettime|CLOCK_\w+)|signal\.(SIG(HUP|KILL|QUIT|PIPE|USR.|ALRM|STOP|CONT|CHLD)|alarm)"
    r"|os\.(gete?[ug]id|getgroups|fork|setsid|killpg|nice|statvfs|sysconf|uname|getloadavg|pread|pwrite|sync"
    r"|f?chown|fchmod|set_blocking|openpty|mkfifo|O_(NOFOLLOW|NONBLOCK|DIRECTORY|CLOEXEC))"
)


def pretend(platform):
    hidden = re.compile(f"{ONLY_LINUX}|{ONLY_UNIX}" if platform == "win32" else ONLY_LINUX)
    changed = {"sys.platform": platform, "os.name": "nt" if platform == "win32" else "posix"}
    real_import = builtins.__import__

    def masked(module):
        class Mask:
            def __getattr__(self, name):
                if hidden.fullmatch(f"{module.__name__}.{name}"):
                    raise AttributeError(f"{platform} has no {module.__name__}.{name}")
                return changed.get(f"{module.__name__}.{name}") or getattr(module, name)

            def __setattr__(self, name, value):
                setattr(module, name, value)

        return Mask()

    def import_elsewhere(name, globals=None, locals=None, fromlist=(), level=0):
        # Compiled libraries import under their caller's name, but pass a list.
        ours = (globals or {}).get("__name__", "").split(".")[0] in PACKAGES and not isinstance(
            fromlist, list
        )
        if ours and hidden.fullmatch(name.split(".")[0]):
            raise ModuleNotFoundError(f"{platform} has no {name}", name=name)
        module = real_import(name, globals, locals, fromlist, level)
        return (
            masked(module) if ours and name in ("os", "select", "signal", "socket", "sys", "time") else module
        )

    builtins.__import__ = import_elsewhere


def import_everything():
    for package in map(importlib.import_module, PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            yield importlib.import_module(module.name).__name__


if __name__ == "__main__":
    pretend(sys.argv[1])
    imported = list(import_everything())
    statuses = [sys.modules["buzzref"].main(command) for command in json.loads(sys.argv[2])]
    print("\n" + json.dumps({"imported": imported, "statuses": statuses}))
