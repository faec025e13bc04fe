install conda "gitea=1.25.4" "gitea=1.25.5"
export HOME=$PWD GITEA_WORK_DIR=$PWD
mkdir -p custom/conf
printf '%s\n' "I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true" \
	"[server]" "HTTP_ADDR = 127.0.0.1" "HTTP_PORT = $port" "OFFLINE_MODE = true" "DISABLE_SSH = true" \
	"[database]" "DB_TYPE = sqlite3" "[security]" "INSTALL_LOCK = true" "[cron.update_checker]" "ENABLED = false" >custom/conf/app.ini
gitea migrate
gitea admin user create --admin --username tester --email tester@example.com --password "$PASSWORD" --must-change-password=false
exec gitea web
