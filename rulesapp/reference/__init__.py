"""What every game's rules reference is made of. Each game brings its own sections."""
