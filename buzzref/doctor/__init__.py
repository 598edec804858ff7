"""What `buzzref doctor` checks. It changes no setting, and never starts the motor."""
