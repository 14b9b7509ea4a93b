"""Run each from the checkout, as `python -m benchmarks.dice`. docs/performance.md holds the figures."""
