"""What sends the requests, and the server that answers them."""
