"""The Discord program: cog → play → (store, engine) → views → Discord."""
