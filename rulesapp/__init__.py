"""What the games say: catalogues, house rules, the engines and the public reference."""
