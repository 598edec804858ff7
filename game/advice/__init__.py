"""What the camera's picture says of formations, moves and pitches. It is advice, and blocks nothing."""
