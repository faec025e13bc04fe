install pypi "flask-appbuilder==4.5.3 marshmallow<4 setuptools<80" "flask-appbuilder==5.3.1"
cat >app.py <<'PY'
import os, sys
from flask import Flask
from flask_appbuilder import AppBuilder
try:
    from flask_appbuilder import SQLA
except ImportError:
    from flask_appbuilder.models.sqla.base import SQLA

app = Flask(__name__)
app.config.update(SECRET_KEY=os.urandom(24).hex(), SQLALCHEMY_DATABASE_URI=f"sqlite:///{os.getcwd()}/app.db")
with app.app_context():
    security = AppBuilder(app, SQLA(app).session).sm
    for name in ["admin", "alice", "bob"]:
        security.add_user(name, name.title(), "Lee", f"{name}@example.com", security.find_role("Admin"), os.environ["PASSWORD"])
app.run(port=int(sys.argv[1]))
PY
exec python app.py "$port"
