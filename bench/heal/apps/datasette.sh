install pypi "datasette==0.65.7" "datasette==1.0a19"
library library.db
exec datasette library.db --port "$port" --setting sql_time_limit_ms 9000 --setting facet_time_limit_ms 9000 --setting facet_suggest_time_limit_ms 9000
