"""The groups of scripts/measure-waits. Each has a `measure`, which prints rows of the table."""
