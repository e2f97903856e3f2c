"""One hand of hold'em with jokers and challenges. It knows no Pokémon: a battle is only its result."""
