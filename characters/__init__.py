"""One character: what is stored, who may see it, and every change to it."""
