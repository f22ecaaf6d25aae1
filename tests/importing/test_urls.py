import pytest
from hypothesis import given
from hypothesis import strategies as st

from news_resources.urls import is_web_url, site_of, url_id

PAGE = "https://elfaro.example/pais/año-nuevo"


@pytest.mark.parametrize(
    "variant",
    [
        "http://elfaro.example/pais/año-nuevo",
        "HTTPS://WWW.ElFaro.example:443/pais/año-nuevo/",
        "https://m.elfaro.example./pais/a%c3%b1o%2Dnuevo",
        f" {PAGE}#comentarios\n",
        f"{PAGE}?utm_source=x&amp;UTM_Medium=y&fbclid=1&ref=portada",
        f"{PAGE}/amp/",
        f"{PAGE}.amp",
        f"{PAGE}?amp",
        f"{PAGE}?outputType=amp",
        "https://amp.elfaro.example/amp/pais/año-nuevo",
        "https://elfaro-example.cdn.ampproject.org/c/s/elfaro.example/pais/año-nuevo/amp",
        "https://www.google.com/amp/s/elfaro.example/pais/año-nuevo",
    ],
)
def test_variants_of_an_address_share_an_id(variant):
    assert url_id(variant) == url_id(PAGE)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://sh.example/aBc", "https://sh.example/abc"),
        ("https://sh.example/amp", "https://sh.example/"),
        ("https://a.example/?p=1", "https://a.example/?p=2"),
        ("https://a.example/ver?ref=81", "https://a.example/ver?ref=82"),
        ("https://a.example/nota?ref=puente", "https://a.example/nota?ref=escuela"),
        ("https://a.example/ver-nota.asp?src=el-puente", "https://a.example/ver-nota.asp?src=la-escuela"),
        ("https://a.example/2024/ver?pk_nota=1", "https://a.example/2024/ver?pk_nota=2"),
        ("https://a.example/?q=%f1", "https://a.example/?q=%e9"),
        ("https://a.example/#/nota/1", "https://a.example/#/nota/2"),
        ("https://a.example/a%2Fb", "https://a.example/a/b"),
        ("https://a.example/amparo", "https://a.example/aro"),
        ("http://127.0.0.1:8001/a", "http://127.0.0.1:8002/a"),
    ],
)
def test_different_pages_stay_apart(one, other):
    assert url_id(one) != url_id(other)


@pytest.mark.parametrize(
    "url",
    [
        *(
            "",
            "a.example/x",
            "javascript:alert(1)",
            "file:///x",
            "ftp://a.example/x",
            "https://",
            "http://[x/",
        ),
        *(
            "https://ana:secret@a.example/",
            "https://a b.example/",
            "https://a.example:x/",
            "http://a.example/\nx",
        ),
    ],
)
def test_only_links_that_can_be_followed_are_web_urls(url):
    assert not is_web_url(url)


def test_a_site_is_host_and_port():
    assert site_of("https://www.Peñón.example:8443/a") == "xn--pen-8mak.example:8443"


@given(st.lists(st.tuples(st.sampled_from(["id", "p", "page"]), st.integers(0, 99))), st.randoms())
def test_order_of_parameters_and_tracking_never_matter(pairs, chance):
    plain = [f"{name}={value}" for name, value in pairs]
    tracked = [*plain, "utm_campaign=a", "gclid=b"]
    chance.shuffle(tracked)
    assert url_id(f"{PAGE}?{'&'.join(plain)}") == url_id(f"{PAGE}?{'&'.join(tracked)}")


@given(st.text("ab./:?#%[]@=&ñ \\-0", max_size=30))
def test_every_web_url_has_an_id(rest):
    url = f"https://{rest}"
    assert not is_web_url(url) or len(url_id(url)) == 20
