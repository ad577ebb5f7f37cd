"""The `delvekit` command. Each subcommand is the function `command` in a module of its name."""
