-- Every race before this was of the one mode that there was.
ALTER TABLE races ADD mode TEXT NOT NULL DEFAULT 'race';
