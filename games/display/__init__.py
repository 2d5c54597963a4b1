"""What a viewer may know, as regions of a page and as sentences. No sockets, no writes."""
