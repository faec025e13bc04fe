install pypi "django==2.2.28" "django==5.2.9"
django-admin startproject site_under_test .
cat >>site_under_test/settings.py <<'PY'
INSTALLED_APPS += ["django.contrib.sites", "django.contrib.flatpages", "django.contrib.redirects"]
SITE_ID = 1
PY
serve_django
