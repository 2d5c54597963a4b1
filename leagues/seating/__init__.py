"""Who sits with whom. Members are plain ids here, and nothing knows of Django."""
