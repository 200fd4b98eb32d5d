-- The languages whose stems have been stored.
create table languages (code text primary key) without rowid;

-- Vectors go by the digest of their text, so that text which stays the same is never encoded again.
create table vectors (digest integer primary key, vector blob not null);

create table passages (
  id integer primary key autoincrement,
  document integer not null,
  digest integer not null,
  text text not null
);
create index passages_by_document on passages (document);

-- The sign bits of the vectors of some passages with consecutive ids, from the first.
create table signs (first integer primary key, document integer not null, bits blob not null);
create index signs_by_document on signs (document);

-- How far each document has come.
create table encoded (document integer primary key, passages integer not null, whole integer not null);

-- The encoder that made the vectors. Edition rises whenever signs are dropped.
create table encoder (name text not null, edition integer not null);
insert into encoder values ('', 0)
