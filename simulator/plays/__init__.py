"""Line-ups, plays that are staged to end as asked, and what coaches do between runs."""
