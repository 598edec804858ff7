"""The screens for setting a rig up and looking after it."""
