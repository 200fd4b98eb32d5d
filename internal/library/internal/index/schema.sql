create table roots (path text primary key) without rowid;

-- Ids rise with the time of writing. Size is what the document counts against a size limit.
create table documents (
  id integer primary key autoincrement,
  key text not null unique,
  stamp text not null,
  problem text not null,
  size integer not null
);

-- Scopes are joined by NUL. Small columns come first, so that ranking never reads a text.
create table contents (
  id integer primary key,
  weights blob,
  scopes blob,
  title text not null,
  text text not null,
  payload blob
);

-- How many searchable documents each scope holds. The scope named '' holds them all.
create table scopes (name text primary key, documents integer not null) without rowid;

create virtual table postings using fts5(tokens, content='', contentless_delete=1, detail=none, tokenize=ascii);
insert into postings (postings, rank) values ('hashsize', 16777216);
insert into postings (postings, rank) values ('automerge', 8)
