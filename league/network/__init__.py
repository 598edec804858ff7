"""The link between a host and its boards. A console needs only `client.BoardClient`.

Each message tells the whole of what its sender knows, so one that is lost or doubled does no harm.
"""
