"""Files on their way in: folders, archives, typed files, and the processes that read photos."""
