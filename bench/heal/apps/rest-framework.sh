install pypi "django==2.2.28 djangorestframework==3.9.4" "django==5.2.9 djangorestframework==3.16.1"
django-admin startproject site_under_test .
cat >>site_under_test/settings.py <<'PY'
INSTALLED_APPS += ["rest_framework"]
REST_FRAMEWORK = {"DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination", "PAGE_SIZE": 2}
PY
cat >site_under_test/urls.py <<'PY'
from django.contrib.auth.models import User
from django.urls import include, path
from rest_framework import routers, serializers, viewsets

class UserSerializer(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = ["username", "first_name", "last_name", "email", "is_staff", "is_active"]

class Users(viewsets.ModelViewSet):
    queryset = User.objects.order_by("id")
    serializer_class = UserSerializer

router = routers.DefaultRouter()
router.register("users", Users)
urlpatterns = [path("", include(router.urls)), path("auth/", include("rest_framework.urls"))]
PY
serve_django
