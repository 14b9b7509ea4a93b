"""What all games share. It assumes no d20 and no hit points."""
