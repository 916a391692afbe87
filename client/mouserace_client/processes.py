"""How child processes are started."""

import subprocess
import sys
from typing import Any

APART: dict[str, Any]
"""Options for `Popen`: the child has no console, and does not hear our terminal's Ctrl+C."""

if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    APART = {"start_new_session": True}
