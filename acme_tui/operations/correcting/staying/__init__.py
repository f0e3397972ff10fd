"""Finding what was built on a corrected entry and stays, however far down the chain."""
