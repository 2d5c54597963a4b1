"""What moves by itself: the big screen, and the hooks that drive a night."""
