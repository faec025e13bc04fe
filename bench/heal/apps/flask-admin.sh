install pypi "flask-admin==1.5.8 flask==2.0.3 werkzeug==2.0.3 jinja2==3.0.3 wtforms==2.3.3 sqlalchemy==1.3.24 setuptools<80" "flask-admin==2.0.0 sqlalchemy==2.0.44"
library library.db
mkdir -p files/reports && touch files/{notes,draft}.txt
cat >app.py <<'PY'
import os, sys
from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.fileadmin import FileAdmin
from flask_admin.contrib.sqla import ModelView
from sqlalchemy import Column, Integer, String, create_engine
from sqlalchemy.ext.declarative import declarative_base
from sqlalchemy.orm import scoped_session, sessionmaker

class Book(declarative_base()):
    __tablename__ = "books"
    id, title, year, genre = Column(Integer, primary_key=True), Column(String), Column(Integer), Column(String)

class Books(ModelView):
    can_view_details = can_export = True
    column_searchable_list = column_filters = ["title"]

app = Flask(__name__)
app.secret_key = os.urandom(24)
admin = Admin(app, name="Library")
admin.add_view(Books(Book, scoped_session(sessionmaker(create_engine("sqlite:///library.db")))))
admin.add_view(FileAdmin(os.path.abspath("files"), name="Files"))
app.run(port=int(sys.argv[1]))
PY
exec python app.py "$port"
