"""What every host of tables does, whether it is a server or a browser."""
