"""Each game's numbers and rules: no words and no HTML. Games never import each other."""
