"""From a sheet that has been read to stored results, and back out."""
