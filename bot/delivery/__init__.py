"""Getting messages to Discord, whether or not anyone has just asked."""
