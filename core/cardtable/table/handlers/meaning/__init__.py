"""Works out what a message means, and for which table. Whatever is in doubt is asked about."""
