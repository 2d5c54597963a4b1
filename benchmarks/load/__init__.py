"""A site under load: what `benchmarks.tables`, `benchmarks.busy` and `benchmarks.drill` share."""
