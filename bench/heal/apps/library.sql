CREATE TABLE authors (id INTEGER PRIMARY KEY, name TEXT NOT NULL, country TEXT);
CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT NOT NULL, year INTEGER, genre TEXT, author_id INTEGER REFERENCES authors (id));
CREATE INDEX books_by_year ON books (year);
INSERT INTO authors VALUES (1, 'Jane Austen', 'England'), (2, 'Jules Verne', 'France'), (3, 'Mary Shelley', 'England');
INSERT INTO books VALUES (1, 'Emma', 1815, 'Romance', 1), (2, 'Persuasion', 1817, 'Romance', 1), (3, 'The Mysterious Island', 1875, 'Adventure', 2),
  (4, 'Michael Strogoff', 1876, 'Adventure', 2), (5, 'Frankenstein', 1818, 'Horror', 3);
