"""What the console does, with no Qt: a screen shows this and passes presses to it."""
