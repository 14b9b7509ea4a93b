"""What creatures carry, buy and wear."""
