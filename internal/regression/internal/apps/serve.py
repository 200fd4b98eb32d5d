"""Serves Django's admin, Trac and I Hate Money on loopback, with made-up data.

Usage: serve.py FOLDER PASSWORD. It prints the applications' origins as a line of JSON. Then, for each line
"reset APP" or "read APP" of its input, it prints that application's records, until the input ends.
"""
import configparser
import datetime
import json
import os
import pathlib
import socketserver
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from wsgiref import simple_server
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

folder, password = sys.argv[1:]
urlpatterns: list[object] = []

USERS = [
    ("admin", "Alex", "Morgan"), ("tbrown", "Tom", "Brown"), ("tbrowne", "Tina", "Browne"), ("mgarcia", "Maria", "Garcia"),
    ("jsmith", "John", "Smith"), ("jsmith2", "John", "Smith"), ("pnair", "Priya", "Nair"), ("lchen", "Li", "Chen"),
    ("okafor", "Ngozi", "Okafor"), ("hweber", "Hanna", "Weber"), ("dlevi", "Dana", "Levi"), ("rgreen", "Ruth", "Green"),
]
GROUPS = ["Editors", "Support", "Interns", "Support leads"]
TICKETS = [
    ("Login page times out on slow networks", "defect", "major", "website", "pnair"),
    ("Add dark mode", "enhancement", "minor", "website", "lchen"),
    ("Invoice totals are rounded wrongly", "defect", "critical", "billing", "mgarcia"),
    ("Update the privacy policy", "task", "minor", "website", "dlevi"),
    ("Crash when exporting a PDF", "defect", "major", "billing", "tbrown"),
    ("Crash when exporting a spreadsheet", "defect", "major", "billing", "tbrown"),
    ("Renew the TLS certificate", "task", "blocker", "servers", "okafor"),
    ("Search ignores accents", "defect", "minor", "website", "hweber"),
]
MEMBERS = ["Alice", "Bruno", "Chloe", "Dmitri"]
BILLS = [
    ("Groceries", 54.2, 1, 2), ("Electricity", 88, 2, 4), ("Internet", 35, 3, 5), ("Groceries", 61.75, 2, 9),
    ("Cinema tickets", 42, 4, 11), ("Plumber", 140, 1, 14), ("Pizza night", 38.5, 3, 17), ("Train to Lyon", 96, 4, 20),
]


def django(database: str) -> WSGIApplication:
    import django
    from django.conf import settings
    contrib = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
    settings.configure(
        SECRET_KEY=os.urandom(24).hex(), ALLOWED_HOSTS=["127.0.0.1"], ROOT_URLCONF=__name__, STATIC_URL="/static/",
        INSTALLED_APPS=["django.contrib." + name for name in contrib],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database}},
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware", "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware", "django.contrib.messages.middleware.MessageMiddleware",
        ],
        TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True,
                    "OPTIONS": {"context_processors": [
            "django.template.context_processors.request", "django.contrib.auth.context_processors.auth",
            "django.contrib.messages.context_processors.messages",
        ]}}],
    )
    django.setup()
    from django.contrib import admin
    from django.contrib.auth.models import Group, User
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core import management, wsgi
    from django.urls import path
    urlpatterns.append(path("admin/", admin.site.urls))
    management.call_command("migrate", verbosity=0)
    for name, first, last in USERS:
        User.objects.create_user(
            name, name + "@example.org", password, first_name=first, last_name=last, is_active=name != "dlevi",
            is_staff=name in ("admin", "lchen"), is_superuser=name == "admin",
            date_joined=datetime.datetime(2025, 3, 1, 9, tzinfo=datetime.UTC))
    for name in GROUPS:
        Group.objects.create(name=name)
    application: WSGIApplication = StaticFilesHandler(wsgi.get_wsgi_application())
    return application


def trac(database: str) -> WSGIApplication:
    from trac.env import Environment
    from trac.perm import PermissionSystem
    from trac.ticket.model import Ticket
    from trac.web.main import dispatch_request
    home = os.path.join(folder, "trac")
    env = Environment(home, create=True, options=[
        ("project", "name", "Harbour"), ("trac", "database", "sqlite:" + database), ("header_logo", "src", "")])
    PermissionSystem(env).grant_permission("anonymous", "TRAC_ADMIN")
    with env.db_transaction as db:
        db("DELETE FROM component")
        components = [("website",), ("billing",), ("servers",), ("mobile",)]
        db.executemany("INSERT INTO component (name, owner) VALUES (%s, '')", components)
    for summary, kind, priority, component, owner in TICKETS:
        ticket = Ticket(env)
        ticket.populate(dict(
            summary=summary, type=kind, priority=priority, component=component, owner=owner, reporter="amorgan", status="new",
            description="Reported by a customer.", milestone="milestone1", version="1.0", keywords="", cc=""))
        ticket.insert()

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["trac.env_path"] = home
        body: Iterable[bytes] = dispatch_request(environ, start_response)
        return body
    return application


def money(database: str) -> WSGIApplication:
    from ihatemoney.currency_convertor import CurrencyConverter
    from ihatemoney.models import Bill, Person, Project, db
    from ihatemoney.run import create_app
    from werkzeug.security import generate_password_hash
    CurrencyConverter.get_rates = lambda self: {}  # It would ask a service on the web.

    class Settings:
        SQLALCHEMY_DATABASE_URI = "sqlite:///" + database
        SECRET_KEY = os.urandom(24).hex()
        SESSION_COOKIE_SECURE = RATELIMIT_ENABLED = False
        MAIL_SUPPRESS_SEND = True
    app = create_app(Settings, instance_path=folder)
    with app.app_context():
        db.session.add(Project(
            id="flatshare", name="Flatshare", contact_email="flat@example.org", default_currency="XXX",
            password=generate_password_hash(password, "pbkdf2:sha256:1000")))
        members = [Person(name=name, project_id="flatshare") for name in MEMBERS]
        db.session.add_all(members)
        db.session.commit()
        for what, amount, payer, day in BILLS:
            db.session.add(Bill(
                what=what, amount=amount, payer_id=payer, date=datetime.date(2026, 3, day), owers=members, external_link="",
                original_currency="XXX", project_default_currency="XXX"))
            db.session.commit()
    application: WSGIApplication = app
    return application


# What a user of each application would call its data. The first column names the record.
RECORDS: dict[Callable[[str], WSGIApplication], list[str]] = {
    django: [
        """SELECT 'user ' || id, username, first_name, last_name, email, is_active, is_staff, is_superuser, password,
           (SELECT group_concat(group_id) FROM auth_user_groups WHERE user_id = u.id) AS groups,
           (SELECT group_concat(permission_id) FROM auth_user_user_permissions WHERE user_id = u.id) AS permissions,
           date_joined FROM auth_user u""",
        """SELECT 'group ' || id, name,
           (SELECT group_concat(permission_id) FROM auth_group_permissions WHERE group_id = g.id) AS permissions
           FROM auth_group g""",
    ],
    trac: [
        """SELECT 'ticket ' || id, summary, description, type, priority, component, owner, reporter, status, resolution,
           milestone, version, keywords, cc, (SELECT group_concat(newvalue) FROM ticket_change
           WHERE ticket = t.id AND field = 'comment' AND newvalue != '') AS comments FROM ticket t""",
        "SELECT 'component ' || name, name, owner, description FROM component",
        "SELECT 'milestone ' || name, name, due, completed, description FROM milestone",
        "SELECT 'version ' || name, name, description FROM version",
        "SELECT type || ' ' || name, value FROM enum",
        "SELECT 'page ' || name, max(version) AS version FROM wiki GROUP BY name",
        "SELECT 'report ' || id, title, query FROM report",
        "SELECT 'permission ' || username || ' ' || action, action FROM permission",
        "SELECT 'repository ' || id || ' ' || name, value FROM repository",
        "SELECT 'attachment ' || type || ' ' || id || ' ' || filename, description FROM attachment",
        "SELECT 'preference ' || sid || ' ' || name, value FROM session_attribute WHERE name IN ('name', 'email', 'tz')",
    ],
    money: [
        "SELECT 'project ' || id, name, contact_email, password, default_currency, logging_preference FROM project",
        "SELECT 'member ' || id, name, weight, activated FROM person",
        """SELECT 'bill ' || id, what, amount, date, bill_type, external_link,
           (SELECT name FROM person WHERE id = payer_id) AS payer,
           (SELECT group_concat(person_id) FROM (SELECT person_id FROM billowers WHERE bill_id = b.id ORDER BY 1)) AS owers
           FROM bill b""",
    ],
}

# The settings that an application's own pages can change, outside its database.
SETTINGS: dict[Callable[[str], WSGIApplication], pathlib.Path] = {
    trac: pathlib.Path(folder, "trac", "conf", "trac.ini"),
}


class Server(socketserver.ThreadingMixIn, simple_server.WSGIServer):
    daemon_threads = True
    request_queue_size = 64


class Quiet(simple_server.WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


class Application:
    def __init__(self, make: Callable[[str], WSGIApplication]) -> None:
        self.queries = RECORDS[make]
        self.database = os.path.join(folder, make.__name__ + ".db")
        server = simple_server.make_server("127.0.0.1", 0, make(self.database), Server, Quiet)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.origin = f"http://127.0.0.1:{server.server_port}"
        self.seeded = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.database)) as db:
            db.backup(self.seeded)
        self.settings = SETTINGS.get(make)
        self.first_settings = self.settings.read_bytes() if self.settings else b""

    def reset(self) -> None:
        with closing(sqlite3.connect(self.database)) as db:
            self.seeded.backup(db)
        if self.settings and self.settings.read_bytes() != self.first_settings:
            self.settings.write_bytes(self.first_settings)

    def read(self) -> dict[str, dict[str, str]]:
        records = {}
        with closing(sqlite3.connect(self.database)) as db:
            db.row_factory = sqlite3.Row
            for query in self.queries:
                for row in db.execute(query):
                    records[row[0]] = {name: text(row[name]) for name in row.keys()[1:]}
        if self.settings:
            sections = configparser.RawConfigParser()
            sections.read(self.settings, encoding="utf-8")
            records.update({"settings " + name: dict(sections[name]) for name in sections.sections()})
        return records


def text(value: object) -> str:
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


replies, sys.stdout = sys.stdout, sys.stderr
applications = {make.__name__: Application(make) for make in RECORDS}
print(json.dumps({name: app.origin for name, app in applications.items()}), file=replies, flush=True)
for line in sys.stdin:
    command, name = line.split()
    if command == "reset":
        applications[name].reset()
    print(json.dumps(applications[name].read()), file=replies, flush=True)
