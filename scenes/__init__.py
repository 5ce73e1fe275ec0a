"""The shipped scenes: the sandbox's gallery, the regression suite and the benchmarks' input."""
