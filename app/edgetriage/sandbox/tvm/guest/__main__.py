import os

from edgetriage.sandbox.guest.server import Job, serve


def _load_job() -> Job:
    # Its thread pool would grow with the host's cores, and does not survive a fork.
    os.environ["TVM_NUM_THREADS"] = "1"
    from . import job

    return job.run


if __name__ == "__main__":
    serve(_load_job)
