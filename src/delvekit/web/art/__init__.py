"""Pictures, as SVG text. No word of a user's ever reaches the markup, so pages may trust it."""
