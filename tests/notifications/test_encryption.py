"""The example in RFC 8291, section 5."""

from cryptography.hazmat.primitives.asymmetric import ec

from games.notifications import encryption

from .push_service import CURVE, decode, encode

MESSAGE = b"When I grow up, I want to be a watermelon"
BROWSER_KEY = decode(
    "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
)
AUTH_SECRET = decode("BTBZMqHH6r4Tts7J_aSIgg")


def test_the_rfcs_key_and_salt_give_the_rfcs_body(monkeypatch):
    number = int.from_bytes(decode("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"))
    monkeypatch.setattr(ec, "generate_private_key", lambda _: ec.derive_private_key(number, CURVE))
    monkeypatch.setattr("secrets.token_bytes", lambda _: decode("DGv6ra1nlYgDCS1FRnbzlw"))
    assert encode(encryption.encrypt(MESSAGE, BROWSER_KEY, AUTH_SECRET)) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS"
        "6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qu"
        "lcy4a-fN"
    )


def test_no_two_pushes_share_a_salt_or_a_key():
    one, other = (encryption.encrypt(MESSAGE, BROWSER_KEY, AUTH_SECRET) for _ in range(2))
    assert one[:16] != other[:16] and one[21:86] != other[21:86]
