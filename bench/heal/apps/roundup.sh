install pypi "roundup==2.2.0" "roundup==2.5.0"
cp -r "$(find "$release" -type d -path '*/templates/classic')" .
roundup-admin -i tracker install classic sqlite "tracker_web=http://127.0.0.1:$port/bugs/,mail_domain=example.com,mail_host=localhost,mail_debug=mail.log"
roundup-admin -i tracker initialise "$PASSWORD"
for title in "Printer jams" "Search is slow" "Wrong total"; do roundup-admin -i tracker create issue title="$title" priority=3; done
# Its server refuses to run as root, and its WSGI app does not.
exec python -c '
import sys
from wsgiref.simple_server import make_server
from wsgiref.util import shift_path_info
from roundup.cgi.wsgi_handler import RequestDispatcher
tracker = RequestDispatcher("tracker")
make_server("127.0.0.1", int(sys.argv[1]), lambda request, respond: (shift_path_info(request), tracker(request, respond))[1]).serve_forever()' "$port"
