"""The checks that `edgetriage doctor` makes. None of them changes anything."""
