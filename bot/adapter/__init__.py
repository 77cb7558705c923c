"""What the Telegram and Slack adapters share."""
