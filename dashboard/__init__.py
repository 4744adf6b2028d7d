"""The server and the pages. They show state and call the use cases of `pipeline`."""
