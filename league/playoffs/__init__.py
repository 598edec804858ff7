"""From the final standings to a champion."""
