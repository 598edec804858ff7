"""What `buzzref league` and `buzzref host` do."""
