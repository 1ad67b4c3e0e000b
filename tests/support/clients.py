"""An in-process client that holds a credential."""

from service.operations.accounts.keys import create_key
from tests.support import contract


class Client:
    """`client.post(path, body, status=201)` asserts the status and returns the JSON.

    `client.send(...)` returns the whole response, and takes the options of Flask's test client.
    """

    def __init__(self, app, secret=None):
        self.app, self.secret = app, secret

    def using(self, secret):
        return Client(self.app, secret)

    def send(self, method, path, body=None, headers=None, **options):
        credential = {"Authorization": f"Bearer {self.secret}"} if self.secret else {}
        if body is not None:
            options["json"] = body
        response = self.app.test_client(use_cookies=False).open(
            path, method=method, headers=credential | (headers or {}), buffered=True, **options
        )
        contract.check(response)
        return response

    def expect(self, status, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status, response.text
        return response.json

    def get(self, path, status=200, **options):
        return self.expect(status, "GET", path, **options)

    def post(self, path, body=None, status=200, **options):
        return self.expect(status, "POST", path, body, **options)

    def put(self, path, body, status=200, **options):
        return self.expect(status, "PUT", path, body, **options)

    def delete(self, path, status=204, **options):
        return self.expect(status, "DELETE", path, **options)


def keyed(app, name="club"):
    """A client with a new API key."""
    return Client(app, create_key(app.extensions["gravline"], name))


def faults(problem):
    """A problem's details by pointer."""
    return {error["pointer"]: error["detail"] for error in problem["errors"]}
