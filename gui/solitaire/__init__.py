"""The screens for playing alone, and the outlines of Buzzref's plays."""
