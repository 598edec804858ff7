"""What the broadcast and the highlights show, with no Qt."""
