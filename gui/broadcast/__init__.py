"""The broadcast: its pictures, its second display, its screen in the console, and the highlights."""
