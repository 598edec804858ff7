"""A season's procedures. All are off until a league turns them on."""
