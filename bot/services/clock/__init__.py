"""What the bot does unprompted: reminders, deadlines, and catching up across a campaign."""
