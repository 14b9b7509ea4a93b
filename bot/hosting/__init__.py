"""What only a real host needs: settings, the process, its logs and its health."""
