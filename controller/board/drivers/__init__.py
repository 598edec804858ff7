"""What switches the motor: a hand, an Arduino on `serial_link`, or the `guard` of a Pi's pins."""
