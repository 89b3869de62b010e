"""An index of a project's docs, in each release, from which the reader may choose a link."""
