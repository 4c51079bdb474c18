from tests.support.firefox import check_in_firefox, needs_firefox


@needs_firefox
def test_the_served_flagship_works(server):
    check_in_firefox(f"{server.url}?lab=lda-vs-logistic")
