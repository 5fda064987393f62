"""The titles of a process's visible windows, asked of the system rather than of the process."""

import sys

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    def window_titles(pid: int) -> list[str]:
        user32 = ctypes.windll.user32
        titles = []

        def visit(handle: int, _: int) -> bool:
            window, owner = wintypes.HWND(handle), wintypes.DWORD()
            user32.GetWindowThreadProcessId(window, ctypes.byref(owner))
            if owner.value == pid and user32.IsWindowVisible(window):
                title = ctypes.create_unicode_buffer(512)
                user32.GetWindowTextW(window, title, len(title))
                titles.append(title.value)
            return True

        visitor = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
        user32.EnumWindows(visitor(visit), 0)
        return titles

elif sys.platform == "darwin":
    import Quartz  # type: ignore[import-not-found]

    def window_titles(pid: int) -> list[str]:
        """Titles need the permission to record the screen, so the program's name stands in."""
        windows = Quartz.CGWindowListCopyWindowInfo(
            Quartz.kCGWindowListOptionOnScreenOnly, Quartz.kCGNullWindowID
        )
        return [each["kCGWindowOwnerName"] for each in windows if each["kCGWindowOwnerPID"] == pid]

else:
    import subprocess

    def window_titles(pid: int) -> list[str]:
        search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(pid), "--name", "."]
        found = subprocess.run([*search, "getwindowname", "%@"], capture_output=True)
        return found.stdout.decode(errors="replace").splitlines()
