"""The one way that a change reaches the server, so that sending it again counts once."""
