"""The one error that users see."""

import errno
from typing import Any

LONGEST_QUOTE = 40  # characters of the user's text in a message; chosen, to find the place by

SYSTEM_CAUSES = {
    errno.ENOSPC: "disk-full",
    errno.EDQUOT: "disk-full",
    errno.EFBIG: "too-large",
    errno.EROFS: "read-only",
    errno.EACCES: "no-permission",
    errno.EPERM: "no-permission",
    errno.ENOENT: "not-found",
    errno.ENOTDIR: "file-in-the-way",
    errno.EEXIST: "file-in-the-way",
    errno.EISDIR: "is-a-folder",
    errno.ENAMETOOLONG: "name-too-long",
    errno.EBUSY: "in-use",
    errno.EIO: "disk-failed",
    errno.ENODEV: "disk-failed",
}


class Refusal(Exception):
    """A file or request that cannot be taken. `key` names the message with the reason and the remedy."""

    def __init__(self, key: str, **context: Any) -> None:
        super().__init__(key)
        self.key = key
        self.context = context


def cause_of(error: OSError) -> Refusal:
    """For the context of another message. The system's own words for it are English."""
    if cause := SYSTEM_CAUSES.get(error.errno or 0):
        return Refusal(f"system.{cause}")
    return Refusal("system.other", code=errno.errorcode.get(error.errno or 0, type(error).__name__))
