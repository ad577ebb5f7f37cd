"""From specs to the engine's definitions. A builder reports what is wrong, and carries on."""
