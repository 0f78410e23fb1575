"""What a word is: tokens, phrases and languages."""
