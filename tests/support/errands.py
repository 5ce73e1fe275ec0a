"""Jobs for the tests of the runner, and a way to see processes end."""

import os
import time

import psutil

from tada.models import BadInput
from tada.models.base.text import say


def square(number):
    print("chatter")
    if number < 0:
        raise ValueError(number)
    return number * number


def square_or_kill(number, once):
    """The first to be given 5 takes down the Dask worker that it is running for."""
    if number == 5 and not once.exists():
        once.touch()
        psutil.Process().parent().kill()
        time.sleep(600)
    return number * number


def count(send, ending):
    for number in range(3):
        send(number)
    if ending == "bad":
        raise BadInput(say("there is no such file"), "a.svg")
    if ending == "bug":
        raise KeyError("oops")
    if ending == "crash":
        os._exit(7)


def linger(send):
    send(os.getpid())
    time.sleep(600)


def nest(send):
    from tada.sim.jobs.background import Background
    from tada.sim.jobs.job import Job

    inner = Background(Job(linger))
    send((os.getpid(), *inner.poll(120)))
    time.sleep(600)


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
