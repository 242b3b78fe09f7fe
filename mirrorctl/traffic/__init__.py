"""What the access log tells."""
