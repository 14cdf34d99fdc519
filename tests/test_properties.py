"""How an API is written down, and how its documents arrive, does not change a result."""

import itertools
import random

import pytest

from tests.harness import protos
from tests.random_api import MAIN, Style, random_api
from tests.resolver_call import JOBS, ResolverCall, answers_from, job_request, whole_answer

SEEDS = range(20)
each_job = pytest.mark.parametrize("job", JOBS)


def result_of(server, job, files, answerer=None):
    request = job_request(job, text=files[MAIN], uri=MAIN)
    return ResolverCall(server.stub, request, answerer or answers_from(files)).result()


def without_places(message):
    """Drops what must differ between one file and many: locations, and the count of documents."""
    for field, value in message.ListFields():
        if field.message_type is protos().Location.DESCRIPTOR or field.name == "documents":
            message.ClearField(field.name)
        elif field.message_type:
            for inner in value if field.is_repeated else [value]:
                without_places(inner)
    return message


def shuffled_answers(files, seed):
    """Answers in a random order, with the chunks of several documents interleaved."""
    chance = random.Random(seed)

    def chunks(question):
        answer = whole_answer(question, files[question.uri])
        data = answer["chunk"]["data"]
        cuts = [0, *sorted(chance.sample(range(1, len(data)), 3)), len(data)]
        return [
            answer | {"chunk": {"data": data[start:end], "last": end == len(data)}}
            for start, end in itertools.pairwise(cuts)
        ]

    def answerer(questions):
        pending = [chunks(question) for question in questions]
        while pending := [rest for rest in pending if rest]:
            yield chance.choice(pending).pop(0)

    return answerer


def test_every_job_is_tried():
    """An inventory reads each of its sources as a catalog does."""
    assert {*JOBS, "inventory"} == set(protos().JobRequest.DESCRIPTOR.fields_by_name)


def test_the_random_apis_have_substance(server):
    results = [result_of(server, "catalog", random_api(seed, Style())) for seed in SEEDS]
    assert all(result.summary.paths_mapped == 4 for result in results)
    assert len({result.SerializeToString() for result in results}) == len(SEEDS)


@each_job
@pytest.mark.parametrize(
    "style", [Style(as_yaml=True), Style(version="3.1.0")], ids=["yaml", "3.1"]
)
def test_syntax_and_version_change_nothing(server, job, style):
    for seed in SEEDS:
        plain, other = random_api(seed, Style()), random_api(seed, style)
        assert plain != other
        assert result_of(server, job, other) == result_of(server, job, plain), seed


@each_job
@pytest.mark.parametrize("version", ["2.0", "3.1.0", "3.2.0"])
def test_each_dialect_gives_the_same_result(server, job, version):
    def result(seed, version):
        text = random_api(seed, Style(version=version, portable=True))[MAIN]
        request = job_request(job, text=text, uri=MAIN, lenient=True)
        return without_places(ResolverCall(server.stub, request).result())

    for seed in SEEDS:
        assert result(seed, version) == result(seed, "3.0.3"), seed


@each_job
def test_many_files_change_the_locations_alone(server, job):
    for seed in SEEDS:
        style = Style(bool(seed & 1), True, "3.1.0" if seed & 2 else "3.0.3")
        one = result_of(server, job, random_api(seed, Style()))
        many = result_of(server, job, random_api(seed, style))
        assert many != one
        assert without_places(many) == without_places(one), seed


@each_job
def test_the_order_of_answers_changes_nothing(server, job):
    for seed in SEEDS:
        files = random_api(seed, Style(in_many_files=True))
        documents = [{"uri": uri, "text": text} for uri, text in files.items() if uri != MAIN]
        request = job_request(job, text=files[MAIN], uri=MAIN, documents=documents)
        sent_up_front = ResolverCall(server.stub, request).result()
        for order in range(3):
            answered = result_of(server, job, files, shuffled_answers(files, order))
            assert answered == sent_up_front, (seed, order)
