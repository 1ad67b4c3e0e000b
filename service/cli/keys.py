"""`gravline keys`."""

import click

from service.cli.opening import opened
from service.formats.times import iso
from service.operations.accounts import keys as operations


@click.group()
def keys() -> None:
    """Make, list, replace and revoke API keys, and keep guests' keys."""


@keys.command()
@click.argument("name")
def create(name: str) -> None:
    """Print a new key. Only its hash is stored, so it cannot be shown again."""
    with opened() as service:
        click.echo(operations.create_key(service, name))


@keys.command("list")
def list_keys() -> None:
    """List the keys' ids and names, and which are guests'."""
    with opened() as service:
        rows = operations.list_keys(service)
    for row in rows:
        status = "revoked" if row["revoked_at"] else "guest" if row["guest"] else "active"
        click.echo(f"{row['id']}  {iso(row['created_at'])}  {status:7}  {row['name']}")
    if not rows:
        click.echo("No keys yet. Make one with: gravline keys create NAME", err=True)


@keys.command()
@click.argument("id_or_name")
@click.option("--name", help="A new name for it.")
def keep(id_or_name: str, name: str | None) -> None:
    """Make a guest's key permanent, with full quotas and webhooks. Its secret stays the same."""
    with opened() as service:
        click.echo(f"{operations.keep_key(service, id_or_name, name)} is permanent.", err=True)


@keys.command()
@click.argument("id_or_name")
def revoke(id_or_name: str) -> None:
    """Stop a key and all its tokens, within 5 seconds. What it stored is kept."""
    with opened() as service:
        click.echo(f"Revoked {operations.revoke_key(service, id_or_name)}.", err=True)


@keys.command()
@click.argument("id_or_name")
@click.option("--keep-tokens", is_flag=True, help="For a key that was lost, and has not leaked.")
def replace(id_or_name: str, keep_tokens: bool) -> None:
    """Print a key's new secret, end its tokens and suspend its webhooks. Its data stays."""
    with opened() as service:
        secret, tokens, hooks = operations.replace_key(service, id_or_name, keep_tokens=keep_tokens)
    click.echo(secret)
    click.echo(f"Tokens ended: {tokens}. Webhooks suspended: {hooks}.", err=True)
