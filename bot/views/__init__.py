"""Events and sheets into messages and buttons. No rule is worked out here."""
