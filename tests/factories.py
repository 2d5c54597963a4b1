import factory

from accounts.models import User

PASSWORD = "three of a kind"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"player{n}")
    password = factory.django.Password(PASSWORD)


class GuestFactory(UserFactory):
    username = factory.Sequence(lambda n: f"guest.{n}")
    password = factory.django.Password(None)
    display_name = "Jürgen"
    guest = True
