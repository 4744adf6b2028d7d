"""`user_path.py add|remove FOLDER` changes the user's PATH on Windows. NSIS itself would cut a long one short."""

import sys
from contextlib import suppress

if sys.platform == "win32":
    import winreg

    action, folder = sys.argv[1:]
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        path = ""
        with suppress(FileNotFoundError):
            path = winreg.QueryValueEx(key, "Path")[0]
        others = [one for one in path.split(";") if one and one.casefold() != folder.casefold()]
        winreg.SetValueEx(key, "Path", 0, winreg.REG_EXPAND_SZ, ";".join(others + [folder] * (action == "add")))
