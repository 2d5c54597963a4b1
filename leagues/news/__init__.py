"""A club's news: what organisers post, and a report of each night."""
