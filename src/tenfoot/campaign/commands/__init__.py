"""Everything that can be done to a campaign, by subject."""
