"""The tables over HTTP and sockets."""
