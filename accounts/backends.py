from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User


class Backend(AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        """With the profile, since every request needs its time zone."""
        return User.objects.select_related("profile").filter(pk=user_id, is_active=True).first()
