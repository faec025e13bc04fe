install pypi "sqlite-web==0.4.1 flask==2.2.5 werkzeug==2.2.3 peewee==3.17.9" "sqlite-web==0.6.4 peewee==3.17.9"
library library.db
exec sqlite_web --no-browser --port "$port" library.db
