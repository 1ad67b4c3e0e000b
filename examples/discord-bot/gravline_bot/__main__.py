import os

from gravline_bot.bot import Bot

if missing := [name for name in ("DISCORD_TOKEN", "KEY") if not os.environ.get(name)]:
    raise SystemExit(f"Set {' and '.join(missing)}. README.md says how.")
bot = Bot(os.environ.get("GRAVLINE", "http://127.0.0.1:8000"), os.environ["KEY"])
bot.run(os.environ["DISCORD_TOKEN"], root_logger=True)
