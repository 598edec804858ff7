"""A browser without the pictures."""

import html

PASSWORD = "first and goal"


class Visitor:
    def __init__(self, site, app):
        self.site, self.app, self.client = site, app, app.test_client()

    def stranger(self):
        return Visitor(self.site, self.app)

    def read(self, path):
        reply = self.client.get(path)
        assert reply.status_code == 200
        return html.unescape(reply.text)

    def post(self, path, headers=None, address="127.0.0.1", **fields):
        with self.client.session_transaction() as session:
            token = session.setdefault("token", "as a page would have given")
        base = {"REMOTE_ADDR": address}
        return self.client.post(path, data={"token": token} | fields, headers=headers, environ_base=base)

    def send(self, path, status=303, **fields):
        """Gives the page that follows."""
        reply = self.post(path, **fields)
        assert reply.status_code == status, reply.text
        return self.read(reply.location) if status == 303 else html.unescape(reply.text)

    def as_host(self):
        self.send(f"/host/welcome?key={self.site.key}", password=PASSWORD)
        return self
