"""What `make bench` runs. docs/benchmarks.md gives the method and the figures."""
