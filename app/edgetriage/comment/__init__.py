"""Words a diagnosis, and decides what to post, edit or leave."""
