"""The browser app and the HTTP API. They hold no rules: they send commands and show views."""
